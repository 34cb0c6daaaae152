# fish completion for fulcrum:  fulcrum completion fish > ~/.config/fish/completions/fulcrum.fish
function __fulcrum_complete
    set -l before (commandline -opc)
    set -l current (commandline -ct)
    set -l found ($before[1] __complete "=$current" $before[2..-1] 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete -c fulcrum -f -a '(__fulcrum_complete)'
