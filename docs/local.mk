EXTRA_DIST += %D%/architecture.md %D%/arena.md %D%/crowds.md %D%/diagrams.md %D%/editors.md \
	%D%/firmware.md %D%/import.md %D%/scxml.md %D%/statesmith.md %D%/integration.md %D%/language.md %D%/limits.md \
	%D%/patterns.md %D%/performance.md %D%/saving.md %D%/simulator.md %D%/testing.md %D%/tutorial.md \
	%D%/verify.md %D%/warnings.md
EXTRA_DIST += %D%/images/arena.png %D%/images/arena-reef.png %D%/images/arena-terminal.png \
	%D%/images/harvester-drum.svg %D%/images/soldier.svg %D%/images/vending-sale.svg
EXTRA_DIST += %D%/images/turnstile.svg %D%/images/arena-editor.png
EXTRA_DIST += %D%/games.md %D%/reloading.md
EXTRA_DIST += %D%/hosts.md

## The manual is installed as it lies in the tree, with all that it links to, so that its links hold.
## An entry of EXTRA_DIST may be a folder of files.
MANUAL = README.md $(dist_man_MANS) $(dist_arenadata_DATA) \
	$(filter %D%/% examples/%,$(DIST_SOURCES) $(EXTRA_DIST))
nobase_doc_DATA = $(sort $(foreach entry,$(MANUAL), \
	$(or $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/$(entry)/*)),$(entry))))

SCRIPT_TESTS += tests/docs/conventions_test.py tests/docs/examples_test.py \
	tests/docs/layers_test.py tests/docs/picture.sh
EXTRA_DIST += %D%/recording.md
EXTRA_DIST += %D%/viewer.md %D%/images/viewer.png
