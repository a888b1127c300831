"""Limits on what one caller may send or hold."""
