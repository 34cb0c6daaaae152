"""Look-up. Its text is data."""
