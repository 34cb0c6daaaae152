"""The Typer commands. Each turns its arguments into an action or, given the shell, into a page."""
