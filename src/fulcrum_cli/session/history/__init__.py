"""The journal's past: undo, amend and replay."""
