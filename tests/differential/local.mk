SCRIPT_TESTS += %D%/test_cases.py %D%/test_feed.py %D%/test_random.py

EXTRA_DIST += tests/cases %D%/host %D%/arithmetic.py %D%/evaluation.py %D%/host.py %D%/machine.py \
	%D%/model.py %D%/random_code.py %D%/random_machine.py %D%/random_script.py %D%/script.py \
	%D%/random_states.py %D%/scope.py %D%/shrink.py %D%/syntax.py \
	%D%/toolchain.py %D%/trial.py

SCRIPT_TESTS += %D%/test_record.py
EXTRA_DIST += %D%/record_host.c
SCRIPT_TESTS += %D%/test_view.py
