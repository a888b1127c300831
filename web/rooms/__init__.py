"""Rooms: the ways in, a player's seat, and the big screen."""
