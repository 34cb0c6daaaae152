"""From the journal to the log, the story and the career."""
