"""One thin module for each subcommand. A function turns its arguments into an action, or into a page."""
