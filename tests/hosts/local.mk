SCRIPT_TESTS += %D%/compilers.sh
## .ci/windows runs these under Wine.
EXTRA_DIST += %D%/windows.sh %D%/relay.c
