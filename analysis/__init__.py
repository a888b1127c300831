"""The solver at work on the site: hints, dead ends, reviews, analyses, retries and puzzles."""
