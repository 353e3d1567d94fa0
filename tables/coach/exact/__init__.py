"""The solver's arithmetic. docs/coach.md explains the method."""
