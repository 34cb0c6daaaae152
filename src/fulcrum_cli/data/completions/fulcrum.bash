# bash completion for fulcrum. In ~/.bashrc:  eval "$(fulcrum completion bash)"
_fulcrum() {
    local IFS=$'\n'
    COMPREPLY=($("${COMP_WORDS[0]}" __complete "=${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null))
}
complete -o default -F _fulcrum fulcrum
