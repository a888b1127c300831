"""What a player has done: history, streaks and ratings."""
