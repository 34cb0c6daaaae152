# bash completion for fulcrum. In ~/.bashrc:  eval "$(fulcrum completion bash)"
_fulcrum() {
    # Sliced before IFS is set, or bash 3.2 joins the words into one.
    local typed
    typed=("=${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[@]:1:COMP_CWORD-1}")
    local IFS=$'\n'
    COMPREPLY=($("${COMP_WORDS[0]}" __complete "${typed[@]}" 2>/dev/null))
}
complete -o default -F _fulcrum fulcrum
