"""The first lesson and the counting course."""
