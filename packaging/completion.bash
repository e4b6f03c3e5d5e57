# Bash completion for warpwise. It asks the program for its commands, options, knobs and GPUs.

# The first words of the indented list in a help text: after a heading, or up to the example.
_warpwise_listed() {
    local heading=$1
    shift
    "$program" "$@" --help 2> /dev/null | sed -n "/^$heading/,/^Example/s/^  \([a-z-]*\)  .*/\1/p"
}

_warpwise_names() {
    "$program" "$1" --json 2> /dev/null | sed -n 's/^ *"name": "\(.*\)",$/\1/p'
}

_warpwise_values_of() {
    if [[ $1 == gpu ]]; then
        _warpwise_names gpus
    else
        "$program" knobs --json 2> /dev/null |
            awk -F '"' -v knob="$1" '$2 == "name" { name = $4 } name == knob && NF == 3 && $3 !~ /:/ { print $2 }'
    fi
}

# Completes the last item of a list such as a100,h1. Bash replaces only what follows the last '='.
_warpwise_offer() {
    local typed=${cur##*=} before=
    [[ $typed != *,* ]] || before=${typed%,*},
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -P "$before" -S "${2-}" -W "$1" -- "${typed##*,}")
}

_warpwise() {
    local cur prev words cword split
    _init_completion -s -n : || return
    local program=${1/#\~/$HOME} command=${words[1]}
    if ((cword == 1)) || [[ $command == help ]]; then
        _warpwise_offer "$(_warpwise_listed Usage) --help --version"
        return
    fi

    # Each option as the help writes it, such as -o, --output=FILE and --json.
    local options
    options=$("$program" "$command" --help 2> /dev/null |
        sed -nE 's/^  (-[a-zA-Z], |    |-., )(--[a-z-]+(=[^ ]+)?).*/\1\2/p; s/^  (-[a-z]) ([A-Z]+).*/\1=\2/p' |
        sed -E 's/^(-[a-zA-Z]), (--[a-z-]+)(.*)/\1\3\n\2\3/; s/^(-., | +)//')
    local argument=
    [[ $prev != -* ]] || argument=$(awk -v start="$prev=" 'index($0, start) == 1 { print substr($0, length(start) + 1) }' <<< "$options")

    case $argument in
        *=VALUE | *=VALUES)
            if [[ $cur == *=* ]]; then
                _warpwise_offer "$(_warpwise_values_of "${cur%%=*}")"
            else
                _warpwise_offer "$(_warpwise_names knobs) gpu" =
                compopt -o nospace 2> /dev/null
            fi
            ;;
        KNOB) _warpwise_offer "$(_warpwise_names knobs) gpu kernel" ;;
        G) _filedir; _warpwise_offer "$(_warpwise_names gpus)" ;;
        FOLDER) _filedir -d ;;
        FILE | *.ini) _filedir ;;
        ?*) [[ $prev != --gpu ]] || _warpwise_offer "$(_warpwise_names gpus)" ;;
        *)
            if [[ $cur == -* ]]; then
                _warpwise_offer "$(sed 's/=.*//' <<< "$options")"
                return
            fi
            case $command in
                plot) _warpwise_offer "$(_warpwise_listed Kinds plot)" ;;
                knobs) _warpwise_offer "$(_warpwise_names knobs)" ;;
                gpus) _filedir; _warpwise_offer "$(_warpwise_names gpus)" ;;
                suites) _warpwise_offer "$(_warpwise_names suites)" ;;
                *) _filedir ;;
            esac
            ;;
    esac
} && complete -F _warpwise warpwise
