if BUILD_COMPILER
## bash-completion loads a file of this name on demand, as it does one named after the command.
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = %D%/fsmc.bash
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = %D%/_fsmc

SCRIPT_TESTS += tests/integration/completion.py
endif
