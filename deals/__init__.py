"""Seeds: where they come from, how secret they are, and who may see their games."""
