"""What the sweeper does for tables, and the pause in seconds between runs."""

from tables.play.admission.sockets import ADVANCE_SECONDS, advance_line, log_line
from tables.play.bookkeeping.services import PAUSE_SECONDS, wake_bookkeeper
from tables.play.services.closing import clear_closed_tables
from tables.play.services.timeouts import TABLE_CLOCKS
from tables.realtime.clocks import SWEEP_SECONDS

JOBS = {TABLE_CLOCKS.sweep: SWEEP_SECONDS, wake_bookkeeper: PAUSE_SECONDS, clear_closed_tables: 30}
JOBS |= {advance_line: ADVANCE_SECONDS, log_line: 60}
