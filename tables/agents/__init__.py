"""Blackjack for programs: a Gymnasium environment, and an exact judge of policies."""
