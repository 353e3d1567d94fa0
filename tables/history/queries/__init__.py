"""Everything that only reads history."""
