"""How Manx speaks JSON through DRF."""
