"""Questions about the open campaign that change nothing."""
