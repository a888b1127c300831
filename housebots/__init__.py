"""Rivals for someone who plays alone: house bots, pacers, and a friend's finished game."""
