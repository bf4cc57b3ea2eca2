SCRIPT_TESTS += %D%/page_test.py %D%/server_test.py
EXTRA_DIST += %D%/host.c %D%/lift.fsm %D%/lift.script %D%/viewing.py
