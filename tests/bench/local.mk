## 'make bench' runs every benchmark, and "make bench BENCH='size dispatch --rounds 21'" some.
.PHONY: bench clean-bench
bench: $(FSMC)
	FSMC='$(abs_builddir)/$(FSMC)' CC='$(CC)' CXX='$(CXX)' \
	$(PYTHON) -B $(srcdir)/%D%/bench.py --folder %D%/scratch $(BENCH)

clean-local: clean-bench
clean-bench:
	rm -rf %D%/scratch

EXTRA_DIST += %D%/bench.py %D%/common.py %D%/compiler.py %D%/crowd.c %D%/crowd.h %D%/crowd.py \
	%D%/dispatch.c %D%/dispatch.py %D%/large.py %D%/machines %D%/plain_pass.c %D%/size.py \
	%D%/streams.py %D%/subjects.py %D%/timing.h %D%/verify.py
EXTRA_DIST += %D%/scaling.py
EXTRA_DIST += %D%/reef.py
