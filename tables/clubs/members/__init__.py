"""Joining and leaving a club, and what its leaders do about its members."""
