"""A club’s events, schedules, calendar and seasons, and the league for bots."""
