"""One action in, one commit out. Never prints, and never prompts."""
