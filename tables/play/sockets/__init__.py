"""A table's socket, its commands, and broadcasting."""
