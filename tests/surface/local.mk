SCRIPT_TESTS += %D%/complete.sh %D%/frozen.sh
SCRIPT_TESTS += %D%/1.0/commands.sh %D%/1.0/programs.sh %D%/1.0/verify.sh %D%/1.0/warnings.sh
SCRIPT_TESTS += %D%/1.1/force.sh %D%/1.1/warnings.sh
EXTRA_DIST += %D%/checksums %D%/1.0 %D%/1.1
SCRIPT_TESTS += %D%/1.1/depfile.sh
SCRIPT_TESTS += %D%/1.1/build-helpers.sh
SCRIPT_TESTS += %D%/1.1/outputs.sh %D%/1.1/pictures.sh
SCRIPT_TESTS += %D%/1.1/define.sh %D%/1.1/hints.sh
