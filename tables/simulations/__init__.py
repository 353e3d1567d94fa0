"""The simulator's page: its form, its queue of runs, and the child process that deals them."""
