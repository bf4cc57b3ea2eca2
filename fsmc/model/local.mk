fsmc_libfsmc_a_SOURCES += \
	%D%/advice.c \
	%D%/assertions.c \
	%D%/bounds.c %D%/bounds.h \
	%D%/builder.h \
	%D%/calls.c \
	%D%/choices.c \
	%D%/connections.c \
	%D%/declarations.c \
	%D%/definitions.c \
	%D%/defs.c \
	%D%/entities.c %D%/entity.h \
	%D%/enums.c \
	%D%/evaluate.c %D%/evaluate.h \
	%D%/expand.c \
	%D%/expr.h \
	%D%/expressions.c \
	%D%/functions.c \
	%D%/imports.c \
	%D%/locals.c \
	%D%/machine.h \
	%D%/members.c \
	%D%/model.c %D%/model.h \
	%D%/nodes.c %D%/nodes.h \
	%D%/offers.c \
	%D%/operators.c \
	%D%/overrides.c \
	%D%/parts.c \
	%D%/references.c \
	%D%/report.c \
	%D%/resolve.c \
	%D%/slots.c \
	%D%/state_names.c \
	%D%/statements.c \
	%D%/symbols.c \
	%D%/targets.c \
	%D%/triggers.c \
	%D%/unknown.c

UNIT_TESTS += tests/unit/evaluate_test tests/unit/math_test tests/unit/model_test
SCRIPT_TESTS += tests/limits/limits.py
