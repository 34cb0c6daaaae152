"""What a command shows, as rich renderables and as JSON."""
