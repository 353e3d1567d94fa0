"""Everything that reads a tournament for its pages. Only hands that are over are read."""
