"""Pacers, races against them, and challenges."""
