"""A club’s events, the schedules that repeat them, and the seasons that add them up."""
