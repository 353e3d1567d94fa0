"""The solver's arithmetic. docs/internals/solver.md explains the method."""
