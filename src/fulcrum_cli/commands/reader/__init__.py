"""Guided play, a line at a time: the guide's questions, and short answers read as the commands they stand for."""
