"""The shared rules module: pure functions from a campaign and an action to a campaign and facts."""
