"""What was played: plays, grades, statistics, replays, exports and leaderboards."""
