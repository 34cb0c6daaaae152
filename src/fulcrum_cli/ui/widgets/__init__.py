"""The parts of a screen. Each is shown its data, and posts a message when the player acts on it."""
