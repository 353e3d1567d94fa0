"""The migrations of the simulator's page."""
