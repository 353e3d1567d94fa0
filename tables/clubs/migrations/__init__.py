"""The clubs' migrations."""
