"""Each of the guide's questions, as a menu."""
