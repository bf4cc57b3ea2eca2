## 'make bench' runs every benchmark, and "make bench BENCH='size dispatch --rounds 21'" some.
.PHONY: bench clean-bench
bench: $(FSMC)
	FSMC='$(abs_builddir)/$(FSMC)' CC='$(CC)' CXX='$(CXX)' \
	$(PYTHON) -B $(srcdir)/%D%/bench.py --folder %D%/scratch $(BENCH)

clean-local: clean-bench
clean-bench:
	rm -rf %D%/scratch

EXTRA_DIST += %D%/bench.py %D%/common.py %D%/compiler.py %D%/contenders.py %D%/cortex.py \
	%D%/cortex_m.c %D%/cortex_m.ld %D%/crowd.c %D%/crowd.h %D%/crowd.py %D%/dispatch.py \
	%D%/editing.py %D%/firmware.py %D%/general.py %D%/large.py %D%/machines %D%/native.py \
	%D%/plain_pass.c %D%/play.c %D%/play.h %D%/readers.py %D%/recording.c %D%/recording.py \
	%D%/reef.py %D%/scaling.py %D%/size.py %D%/streams.py %D%/subjects.py %D%/timed_main.c \
	%D%/timing.h %D%/verify.py %D%/viewer.py
