include %D%/build-systems/local.mk
include %D%/completion/local.mk
