SCRIPT_TESTS += %D%/frozen.sh %D%/1.0/commands.sh %D%/1.0/programs.sh %D%/1.0/verify.sh
EXTRA_DIST += %D%/checksums %D%/1.0
