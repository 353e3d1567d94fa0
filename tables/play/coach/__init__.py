"""The coach at the table: hints, warnings, the count and grading a round for its line."""
