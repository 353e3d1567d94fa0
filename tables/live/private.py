"""Released names of a frame's private part, which is in `tables.felt.private`."""

from tables.felt.private import letters_for, seat_part, watcher_part

__all__ = ["letters_for", "seat_part", "watcher_part"]
