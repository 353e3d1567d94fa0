"""The first lesson, and the path through all that there is to learn."""
