"""A club's live tournaments and tables, its seasons, and its daily deal."""
