"""The limits of clubs and their members, which docs/clubs.md states."""

LONGEST_NAME = 60
MOST_LED = 20
MOST_JOINED = 50
MOST_MEMBERS = 250
MOST_LEADERS = 10
MOST_WAITING = 250
NEW_CLUBS_AN_HOUR = 20
NEW_LINKS_AN_HOUR = 20
