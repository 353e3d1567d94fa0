"""Running summaries of plays, for statistics and leaderboards."""
