"""What concerns all that a person has on the site: export, erasure and a guest's adoption."""
