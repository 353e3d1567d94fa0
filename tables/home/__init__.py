"""The lobby, which shows something of every feature."""
