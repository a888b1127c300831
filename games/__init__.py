"""Games as logs of events, and who may see them."""
