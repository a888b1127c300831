"""Who is calling: accounts, guests and tokens."""
