"""The seeded programs that the judge's numbers come from, and that check them."""
