"""Filters that one area’s partials load, so that a page need only include them."""
