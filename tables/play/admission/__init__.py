"""How many may play on this process at once, and the line of those who wait for a place."""
