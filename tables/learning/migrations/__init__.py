"""The history of the learning tables."""
