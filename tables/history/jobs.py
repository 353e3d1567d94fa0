"""What the sweeper does for history, and the pause in seconds between runs."""

from tables.history.grading import grader

JOBS = {grader.wake: 1}
