"""The released name of the static files' digest, which is in `tables.felt.release`."""

from tables.felt.release import release

__all__ = ["release"]
