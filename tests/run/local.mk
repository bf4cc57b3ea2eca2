SCRIPT_TESTS += %D%/claims_test.sh %D%/prompt_test.py %D%/scripts_test.sh
EXTRA_DIST += %D%/kettle.fsm %D%/scripts
