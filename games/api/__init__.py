"""The HTTP API for games."""
