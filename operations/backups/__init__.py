"""A copy of the whole database that SQLite and PostgreSQL can both restore.

It is gzipped JSON, one value a line: a `Header`, then `Rows` a thousand at a time, then an `End`.
"""
