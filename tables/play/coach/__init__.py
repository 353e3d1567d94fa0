"""The coach at the table: hints, warnings, the count and the line after a round."""
