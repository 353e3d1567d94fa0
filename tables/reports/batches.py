"""The released home of `in_batches`."""

from tables.models.batches import M, in_batches

__all__ = ["M", "in_batches"]
