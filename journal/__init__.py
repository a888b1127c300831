"""What the logs share: typed, versioned events in append-only tables, and rebuilding from them."""
