"""The campaign file, the journal and the box: the only code that writes the player's data."""
