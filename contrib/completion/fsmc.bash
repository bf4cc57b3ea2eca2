# shellcheck shell=bash
# Completion of fsmc for bash. Commands and options are read from --help, so they are never stale.

# _fsmc_entries SECTION PROGRAM [COMMAND]: a line for each entry in that section of the help.
_fsmc_entries() {
    "${@:2}" --help 2>/dev/null | awk -v heading="$1:" '
        /^$/ { inside = 0 }
        inside && /^  [^ ]/ { printf "%s%s", separator, substr($0, 3); separator = "\n" }
        inside && /^   / { sub(/^ +/, " "); printf "%s", $0 }
        $0 == heading { inside = 1 }
        END { print "" }'
}

# _fsmc_offer COMPGEN-OPTION...: adds what completes the caller's $current.
_fsmc_offer() {
    local word
    while IFS= read -r word; do
        COMPREPLY+=("$word")
    done < <(compgen "$@" -- "$current")
}

_fsmc_offer_files() {
    compopt -o filenames 2>/dev/null
    _fsmc_offer -d
    [ -z "$1" ] || _fsmc_offer -f -X "!$1"
}

# _fsmc_offer_value ENTRY: fails if that option takes no value.
_fsmc_offer_value() {
    local last_word=${1##* } term=${1%%  *}
    if [[ $last_word == *'|'* ]]; then
        _fsmc_offer -W "${last_word//|/ }"
    elif [[ $term == *' DIR' ]]; then
        _fsmc_offer_files ''
    elif [[ $term =~ \ (FILE|OUT|SCRIPT)$ ]]; then
        _fsmc_offer_files '*'
    else
        [[ $term == *' '* ]]
    fi
}

_fsmc() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 command=build commands options
    COMPREPLY=()
    commands=$(_fsmc_entries Commands "$program" | cut -d' ' -f1)
    if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<<"$commands"; then
        command=${COMP_WORDS[1]}
    fi
    options=$(_fsmc_entries Options "$program" "$command")

    # bash splits --name=value into three words.
    if [ "${COMP_WORDS[COMP_CWORD]}" = = ]; then
        current=
    elif [ "$previous" = = ]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if [[ $previous == -* ]] &&
        _fsmc_offer_value "$(awk -v name="$previous" '$1 == name' <<<"$options")"; then
        return
    fi

    if [[ $current == -W* ]]; then
        _fsmc_offer -W "$(_fsmc_entries Warnings "$program" "$command" | cut -d' ' -f1)"
    elif [[ $current == -* ]]; then
        _fsmc_offer -W "$(cut -d' ' -f1 <<<"$options")"
    else
        if ((COMP_CWORD == 1)) || [ "$command" = help ]; then
            _fsmc_offer -W "$commands"
        fi
        case $command in
        help | lsp | runtime) ;;
        import | replay | run | view) _fsmc_offer_files '*' ;;
        fmt) _fsmc_offer_files '*.fsm' ;;
        *)
            local ending
            _fsmc_offer_files '*.fsm'
            for ending in scxml puml plantuml mmd drawio drawio.svg; do
                _fsmc_offer -f -X "!*.$ending"
            done
            ;;
        esac
    fi
}

complete -F _fsmc fsmc
