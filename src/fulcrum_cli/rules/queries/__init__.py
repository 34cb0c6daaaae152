"""What follows from a state: the next step, what is owed, and the legal choices."""
