"""Grading stored plays, and keeping the sums of their grades."""
