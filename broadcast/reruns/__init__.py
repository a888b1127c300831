"""A closed tournament at any moment: on one clock, or deal by deal."""
