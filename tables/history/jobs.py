"""What the sweeper does for history, and the pause in seconds between runs."""

from tables.history.grading.process import keep_grading

JOBS = {keep_grading: 1}
