#!/bin/sh
# fsmc lsp answers on its standard streams, and takes the options for reading a machine.
. "$srcdir/tests/lib.sh"

message() {
    body="{\"jsonrpc\":\"2.0\",$1}"
    printf 'Content-Length: %d\r\n\r\n%s' ${#body} "$body"
}

mkdir lib
echo 'const limit = 1;' >lib/limits.fsm
document='"textDocument":{"uri":"untitled:m"'
text='import \"limits.fsm\";\nconst x = limit; machine m { event go; state A; }'
{
    message '"id":1,"method":"initialize","params":{"capabilities":{}}'
    message '"method":"textDocument/didOpen","params":{'"$document"',"text":"'"$text"'"}}'
    message '"id":2,"method":"textDocument/hover","params":{'"$document"'},
        "position":{"line":1,"character":6}}'
    message '"id":3,"method":"shutdown"'
    message '"method":"exit"'
} >messages

run 0 "$FSMC" lsp --stdio -I lib -D limit=7 -Wno-unused <messages
for provider in codeAction completion definition documentFormatting documentHighlight \
    documentSymbol hover references rename; do
    contains "$stdout" "\"${provider}Provider\""
done
contains "$stdout" 'const x: integer = 7'
contains "$stdout" '"diagnostics":[]'
run 1 "$FSMC" lsp </dev/null
