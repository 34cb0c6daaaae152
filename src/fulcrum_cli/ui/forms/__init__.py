"""Forms: a row of one, the rows that make up a value, those of a card, and the screen that shows them."""
