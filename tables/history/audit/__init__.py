"""The audit of history. Findings name rows, and never a card or a seed."""
