"""Assignments, and how far each member has come with them."""
