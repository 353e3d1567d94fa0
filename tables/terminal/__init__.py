"""The Classic and Casino text games. They need no Django, server or database."""
