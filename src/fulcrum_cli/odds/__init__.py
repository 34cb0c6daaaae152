"""Exact probabilities, worked out by calling the rules on every face of the die; and advice that rests on them."""
