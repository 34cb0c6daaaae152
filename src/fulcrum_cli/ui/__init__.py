"""The full-screen front end. It holds no rule: it draws the guide's question, and runs commands."""
