"""The command line: one thin file for each subcommand, one parser and one dispatcher."""
