"""Guided play: questions that turn short answers into the same commands that the shell takes."""
