"""The policy: a state in, and the actions that a sensible player would take out."""
