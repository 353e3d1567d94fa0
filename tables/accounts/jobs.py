"""What the sweeper does for accounts, and the pause in seconds between runs."""

from tables.accounts.idle_guests import remove_idle
from tables.accounts.services import clear_expired_logins

JOBS = {remove_idle: 5, clear_expired_logins: 30}
