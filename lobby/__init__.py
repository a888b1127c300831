"""The home page, the rules and TV."""
