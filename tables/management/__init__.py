"""Commands for operators and for the terminal."""
