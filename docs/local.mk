dist_doc_DATA += %D%/architecture.md %D%/arena.md %D%/crowds.md %D%/diagrams.md %D%/editors.md \
	%D%/firmware.md %D%/import.md %D%/integration.md %D%/language.md %D%/limits.md \
	%D%/performance.md %D%/saving.md %D%/simulator.md %D%/testing.md %D%/tutorial.md \
	%D%/verify.md %D%/warnings.md
docimagesdir = $(docdir)/images
dist_docimages_DATA = %D%/images/arena.png %D%/images/arena-reef.png %D%/images/arena-terminal.png \
	%D%/images/harvester-drum.svg %D%/images/soldier.svg %D%/images/vending-sale.svg
EXTRA_DIST += %D%/images/turnstile.svg

SCRIPT_TESTS += tests/docs/conventions_test.py tests/docs/examples_test.py \
	tests/docs/layers_test.py tests/docs/picture.sh
