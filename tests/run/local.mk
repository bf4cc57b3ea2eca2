SCRIPT_TESTS += %D%/prompt_test.py %D%/scripts_test.sh
EXTRA_DIST += %D%/kettle.fsm %D%/scripts
