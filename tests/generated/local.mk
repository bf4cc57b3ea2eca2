SCRIPT_TESTS += %D%/any_machine_test.sh %D%/boundaries_test.py %D%/freestanding_test.sh \
	%D%/instance_test.sh %D%/portable_test.sh %D%/text_test.sh
EXTRA_DIST += %D%/any_machine.c %D%/awkward.fsm %D%/lamp.fsm %D%/oven.fsm

SCRIPT_TESTS += %D%/claims_test.sh

SCRIPT_TESTS += %D%/budget_test.py %D%/crowd_test.sh
EXTRA_DIST += %D%/herd.fsm %D%/herd_host.c %D%/patrol.fsm %D%/patrol_host.c \
	%D%/relay.fsm %D%/relay_host.c %D%/duel.fsm %D%/duel_host.c

SCRIPT_TESTS += %D%/checked_test.sh %D%/fast_math_test.sh
EXTRA_DIST += %D%/corrupt_host.c %D%/fragile.fsm
SCRIPT_TESTS += %D%/queues_test.sh
