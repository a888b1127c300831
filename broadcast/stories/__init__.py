"""What is happening in a tournament, and which game to show. All of it follows from the logs."""
