"""A table's socket and its commands."""

from tables.play.admission.sockets import WaitingSocket
from tables.play.sockets.table import TableSocket

ROUTES = {r"^ws/tables/(?P<code>[a-z0-9]{1,16})/$": TableSocket, r"^ws/waiting/$": WaitingSocket}
