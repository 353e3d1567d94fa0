"""The template tags by which lower features show something of clubs."""
