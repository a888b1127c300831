"""Running the service: its commands and health."""
