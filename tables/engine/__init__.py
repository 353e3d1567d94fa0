"""The game itself. It reads no clock, database or random source, and never imports Django."""
