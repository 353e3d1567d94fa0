"""What the sweeper does for every feature, and the pause in seconds between runs."""

from tables.common.submit_once import clear_old_submissions

JOBS = {clear_old_submissions: 60}
