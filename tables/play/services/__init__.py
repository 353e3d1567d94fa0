"""Everything that changes a table. Each change is one transaction under its lock."""
