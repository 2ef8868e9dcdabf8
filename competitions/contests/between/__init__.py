"""Contests between schools: by invitation on one server, and by files between servers."""
