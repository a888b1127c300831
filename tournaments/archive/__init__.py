"""A closed tournament as one JSON file, and the check of such a file."""

VERSION = 1
