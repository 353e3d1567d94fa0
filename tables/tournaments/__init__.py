"""Tournaments where everyone gets the same cards: live, self-paced, and the daily deal."""
