"""The solver's processes, the charts and indices that they compute, and the rules form."""
