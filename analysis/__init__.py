"""The solver at work on the site: deals, reviews, hints and dead ends."""
