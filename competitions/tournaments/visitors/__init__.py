"""Visiting schools in a tournament.

Each is a `School` of its own that has a `host`, with one class and no staff. Its pupils are named
after their pictures. So they play like any others, and nothing that reads the host's school
finds them.
"""
