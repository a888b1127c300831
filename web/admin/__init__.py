"""The staff's pages, which Django's admin loads from here."""

from web.admin import accounts, tournaments

__all__ = ["accounts", "tournaments"]
