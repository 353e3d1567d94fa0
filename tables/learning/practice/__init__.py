"""The practice table, of which the course's exam is one setting."""
