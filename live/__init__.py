"""The socket, and the hub that feeds it."""
