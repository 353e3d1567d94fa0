"""The pages of tournaments and the daily deal."""
