dist_doc_DATA += %D%/arena.md %D%/saving.md
EXTRA_DIST += %D%/images/arena.png %D%/images/arena-reef.png %D%/images/arena-terminal.png
dist_doc_DATA += %D%/crowds.md
dist_doc_DATA += %D%/performance.md
dist_doc_DATA += %D%/diagrams.md
dist_doc_DATA += %D%/import.md
dist_doc_DATA += %D%/language.md
dist_doc_DATA += %D%/testing.md
dist_doc_DATA += %D%/tutorial.md
dist_doc_DATA += %D%/simulator.md
dist_doc_DATA += %D%/verify.md
EXTRA_DIST += README.md %D%/images/turnstile.svg
dist_doc_DATA += %D%/warnings.md

SCRIPT_TESTS += tests/docs/examples_test.py tests/docs/picture.sh
