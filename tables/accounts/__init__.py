"""Players, guests, logins and names."""
