"""Clubs: their members, their table on the daily, their events and seasons."""
