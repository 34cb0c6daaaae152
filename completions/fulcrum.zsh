#compdef fulcrum
# zsh completion for fulcrum. In ~/.zshrc, after compinit:  eval "$(fulcrum completion zsh)"
_fulcrum() {
    local -a found
    found=(${(f)"$(${words[1]} __complete "=$PREFIX" "${(@Q)words[2,CURRENT-1]}" 2>/dev/null)"})
    if (( $#found )); then compadd -U -- $found; else _files; fi
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _fulcrum "$@"; else compdef _fulcrum fulcrum; fi
