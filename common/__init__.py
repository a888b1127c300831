"""What every app needs and none owns: errors, limits, the bus, the base page."""
