"""The changes to the stored form of tournaments."""
