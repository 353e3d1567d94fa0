"""Table chat."""
