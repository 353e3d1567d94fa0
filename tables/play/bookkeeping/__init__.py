"""Deriving from settled rounds all that can wait: counters, sittings, grades and the history."""
