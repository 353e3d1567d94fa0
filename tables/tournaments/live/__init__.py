"""A tournament's sockets, and the frames that they send. docs/tournaments.md lists the messages."""
