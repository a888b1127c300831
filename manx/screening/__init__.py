"""Evidence of unfair play, from moves and their times alone. It is for people to weigh."""
