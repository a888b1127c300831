"""The front of the site: the home page, the rules and TV."""
