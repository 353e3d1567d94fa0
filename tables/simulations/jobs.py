"""What the sweeper does for simulations, and the pause in seconds between runs."""

from tables.simulations import queue, runner

JOBS = {queue.clear_old: 600, runner.wake: 5}
