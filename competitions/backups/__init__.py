"""Copies of the whole server's data, which restore into SQLite or PostgreSQL."""
