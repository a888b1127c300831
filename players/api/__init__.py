"""The HTTP API for players."""
