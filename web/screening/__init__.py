"""Screening's cases, for staff."""
