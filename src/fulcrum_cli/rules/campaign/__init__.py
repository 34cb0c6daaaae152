"""The campaign: set-up, Daily Operations, the Daily Summary and the endings."""
