"""What concerns all that a person has on the site: their export, and their erasure."""
