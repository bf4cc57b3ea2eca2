fsmc_libfsmc_a_SOURCES += \
	%D%/emit.c %D%/emit.h \
	%D%/c/arithmetic.c %D%/c/arithmetic.h \
	%D%/c/callbacks.c \
	%D%/c/checked.c \
	%D%/c/clocks.c \
	%D%/c/configuration.c %D%/c/configuration.h \
	%D%/c/direct.c \
	%D%/c/effect.c %D%/c/effect.h \
	%D%/c/expression.c %D%/c/expression.h \
	%D%/c/feed.c \
	%D%/c/generic.c \
	%D%/c/header.c \
	%D%/c/inspect.c \
	%D%/c/instance.c %D%/c/instance.h \
	%D%/c/interface.c \
	%D%/c/names.c \
	%D%/c/nodes.c \
	%D%/c/notes.c \
	%D%/c/output.h \
	%D%/c/paths.c %D%/c/paths.h \
	%D%/c/record.c %D%/c/record.h \
	%D%/c/reflect.c \
	%D%/c/rows.c \
	%D%/c/sections.h \
	%D%/c/step_table.c \
	%D%/c/steps.c %D%/c/steps.h \
	%D%/c/writer.c %D%/c/writer.h \
	%D%/crowd/columns.c %D%/crowd/columns.h \
	%D%/crowd/constants.c %D%/crowd/constants.h \
	%D%/crowd/crowd.h \
	%D%/crowd/functions.c \
	%D%/crowd/lanes.c %D%/crowd/lanes.h \
	%D%/crowd/lower_expr.c \
	%D%/crowd/lowering.c %D%/crowd/lowering.h \
	%D%/crowd/pass.c \
	%D%/crowd/plan.c %D%/crowd/plan.h \
	%D%/crowd/program.c %D%/crowd/program.h \
	%D%/crowd/steps.c %D%/crowd/steps.h \
	%D%/crowd/tick.c %D%/crowd/tick.h \
	%D%/fused/configurations.c %D%/fused/configurations.h \
	%D%/fused/cost.c %D%/fused/cost.h \
	%D%/fused/design.c %D%/fused/design.h \
	%D%/fused/fuse.c %D%/fused/fuse.h \
	%D%/fused/graph.c %D%/fused/graph.h \
	%D%/fused/lookup.c %D%/fused/lookup.h \
	%D%/fused/partial.c %D%/fused/partial.h \
	%D%/fused/relay.c %D%/fused/relay.h \
	%D%/fused/scan.c %D%/fused/scan.h \
	%D%/fused/select.c %D%/fused/select.h \
	%D%/fused/step_table.c %D%/fused/step_table.h \
	%D%/fused/take.c %D%/fused/take.h
