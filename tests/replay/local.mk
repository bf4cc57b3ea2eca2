SCRIPT_TESTS += %D%/command.sh %D%/damage_test.py
EXTRA_DIST += %D%/host.c %D%/valve.fsm %D%/version-1.bin %D%/version-1.out
