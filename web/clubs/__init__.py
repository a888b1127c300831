"""A club’s pages, and the way in by code."""
