"""A tournament as the frames that its sockets send. docs/protocol.md describes them."""
