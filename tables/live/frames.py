"""Released names of a table's frames, which are in `tables.felt.picture`."""

from tables.felt.picture import Picture, to_json

__all__ = ["Picture", "to_json"]
