"""The solver at work on the site: analyses, retries, hints and dead ends."""
