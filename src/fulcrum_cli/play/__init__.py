"""Prompts and answers, drawn line by line."""
