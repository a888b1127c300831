"""The HTTP API for clubs."""
