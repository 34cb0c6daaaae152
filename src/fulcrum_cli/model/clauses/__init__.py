"""What a card does: clauses, and the plain words that they are read from and written in."""
