"""One action in, one commit out. It never prints, and never prompts."""
