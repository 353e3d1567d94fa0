"""What the sweeper does for tournaments, and the pause in seconds between runs."""

from tables.realtime.clocks import SWEEP_SECONDS
from tables.tournaments.services import grading
from tables.tournaments.services.dealer import TOURNAMENT_CLOCKS

JOBS = {TOURNAMENT_CLOCKS.sweep: SWEEP_SECONDS, grading.wake: 3}
