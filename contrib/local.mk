include %D%/build-systems/local.mk
include %D%/completion/local.mk

## By name, since packaging the extension leaves node_modules beside them.
EXTRA_DIST += %D%/vscode/extension.js %D%/vscode/fsm.tmLanguage.json \
	%D%/vscode/language-configuration.json %D%/vscode/package.json %D%/vscode/viewer.js
EXTRA_DIST += %D%/hosts/libraries.sh %D%/hosts/windows-zip.sh
