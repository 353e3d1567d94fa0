"""Where Django looks for the clubs' models."""

import tables.clubs.models.assignments
import tables.clubs.models.clubs
import tables.clubs.models.seasons
import tables.clubs.models.slips  # noqa: F401
