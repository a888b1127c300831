"""Many players on one deal: entry, standings and the close."""
