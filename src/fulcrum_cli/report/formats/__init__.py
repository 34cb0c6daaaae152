"""The Player Log and the after-action report, in each of their formats."""
