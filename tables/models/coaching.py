"""Grades, strategy charts and drills."""
