"""The HTTP API for accounts."""
