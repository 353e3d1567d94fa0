"""What the sweeper does for tables, and the pause in seconds between runs."""

from tables.play.services.closing import clear_closed_tables
from tables.play.services.timeouts import TABLE_CLOCKS
from tables.realtime.clocks import SWEEP_SECONDS

JOBS = {TABLE_CLOCKS.sweep: SWEEP_SECONDS, clear_closed_tables: 30}
