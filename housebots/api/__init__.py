"""The HTTP API for housebots."""
