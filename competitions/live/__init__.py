"""Sockets, and the running of matches."""
