"""Keeping order: reports, screening, and what staff do about them."""
