"""A table as the frames that its sockets send."""
