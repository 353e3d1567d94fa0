"""The limits of assignments, which docs/clubs.md and the form both state."""

from datetime import timedelta

MOST_ASSIGNMENTS = 200
NEW_ASSIGNMENTS_AN_HOUR = 120
FURTHEST_DUE_DAYS = 366
# After the last due time the cards stay secret this long, so that more time can still be given.
SECRET_FOR = timedelta(days=14)
SEARCHES_AT_ONCE = 2
LONGEST_SEARCH_SECONDS = 40
