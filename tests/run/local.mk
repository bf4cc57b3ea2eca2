SCRIPT_TESTS += %D%/claims_test.sh %D%/prompt_test.py %D%/scripts_test.sh
EXTRA_DIST += %D%/kettle.fsm %D%/scripts
SCRIPT_TESTS += %D%/commands_test.sh %D%/why_test.sh
