"""Django's PostgreSQL backend, with a pool that is whole again right after a restart."""
