"""The table, and the lesson."""
