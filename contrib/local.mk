include %D%/build-systems/local.mk
