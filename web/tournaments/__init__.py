"""Finding, entering, hosting and watching tournaments."""
