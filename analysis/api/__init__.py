"""The HTTP API for analysis."""
