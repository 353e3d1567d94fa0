"""The simulator's pages: the form, a run, and runs side by side."""
