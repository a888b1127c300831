"""Reporting, notices, the privacy page, and the staff's pages."""
