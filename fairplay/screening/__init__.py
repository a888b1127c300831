"""Puts games to `manx.screening`, from the database or from archives, and keeps the cases."""
