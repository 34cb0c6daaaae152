"""Cards as tables, and tables as cards. Nothing here touches a file."""
