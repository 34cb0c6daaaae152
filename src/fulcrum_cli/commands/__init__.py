"""The command line: from words to an action and back, and the shell that runs one."""
