# PowerShell completion for fulcrum. In $PROFILE:  fulcrum completion powershell | Out-String | Invoke-Expression
Register-ArgumentCompleter -Native -CommandName fulcrum -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)
    $before = @($commandAst.CommandElements | Select-Object -Skip 1 |
        Where-Object { $_.Extent.EndOffset -lt $cursorPosition } |
        ForEach-Object { $_.Extent.Text.Trim('"', "'") })
    fulcrum __complete "=$wordToComplete" @before 2>$null | ForEach-Object {
        [System.Management.Automation.CompletionResult]::new($_, $_, 'ParameterValue', $_)
    }
}
