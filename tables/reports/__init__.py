"""Everything that only reads: statistics, history and exports."""
