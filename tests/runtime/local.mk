## The runtime's optional parts: pools, reflection and saving.
MACHINES += %D%/sample %D%/worker
%D%/sample.%: FSMFLAGS = --reflect
%D%/worker.%: FSMFLAGS = -Wno-loop

UNIT_TESTS += %D%/pool_test %D%/reflect_test %D%/save_test
%C%_pool_test_SOURCES = %D%/pool_test.c
%C%_reflect_test_SOURCES = %D%/reflect_test.c
%C%_save_test_SOURCES = %D%/save_test.c
nodist_%C%_pool_test_SOURCES = %D%/sample.c %D%/worker.c
nodist_%C%_reflect_test_SOURCES = %D%/sample.c %D%/worker.c
nodist_%C%_save_test_SOURCES = %D%/sample.c
%D%/pool_test.$(OBJEXT) %D%/reflect_test.$(OBJEXT) %D%/save_test.$(OBJEXT): %D%/sample.h %D%/worker.h

SCRIPT_TESTS += %D%/changes_test.py %D%/random_test.py
EXTRA_DIST += %D%/changes.txt %D%/player.c %D%/sample-1.save %D%/walk.c

MACHINES += %D%/courier
UNIT_TESTS += %D%/mail_test
%C%_mail_test_SOURCES = %D%/mail_test.c
nodist_%C%_mail_test_SOURCES = %D%/courier.c %D%/worker.c
%D%/mail_test.$(OBJEXT): %D%/courier.h %D%/worker.h

MACHINES += %D%/dispatcher
%D%/courier.%: FSMFLAGS = --reflect
%D%/dispatcher.%: FSMFLAGS = --reflect
UNIT_TESTS += %D%/migrate_test
%C%_migrate_test_SOURCES = %D%/migrate_test.c
nodist_%C%_migrate_test_SOURCES = %D%/courier.c %D%/dispatcher.c
%D%/migrate_test.$(OBJEXT): %D%/courier.h %D%/dispatcher.h

SCRIPT_TESTS += %D%/migration_test.py
EXTRA_DIST += %D%/migrations.c %D%/moves.h
