"""The provably fair shoe: its life at a table, its pages and its audit."""
