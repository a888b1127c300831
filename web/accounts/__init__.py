"""Signing in and up, and the settings."""
