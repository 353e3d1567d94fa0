"""Everything that only reads a tournament. Results and recaps come from hands that are over."""
