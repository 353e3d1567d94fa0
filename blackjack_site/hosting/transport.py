"""Sending a frame at once. Twisted would buffer it, and wait to hear that the socket has room."""

from twisted.internet import tcp


class EagerTransport(tcp.Server):
    """A connection that buffers only what the kernel won't take."""

    def write(self, data: bytes) -> None:
        """Send bytes, behind any that are waiting. Twisted meets any error when it tries again."""
        if self.connected and not (self.disconnecting or self.dataBuffer or self._tempDataLen):
            sent = self.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        super().write(data)  # type: ignore[no-untyped-call]
