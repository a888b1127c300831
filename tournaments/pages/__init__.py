"""The tournaments, as people see them."""
