"""Changes reach the sockets from here."""
