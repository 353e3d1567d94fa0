"""Where Django looks for the clubs' models."""

import tables.clubs.models.assignments
import tables.clubs.models.clubs  # noqa: F401
