"""What is due now, and what is missing, as prompts."""
