"""The one Django app, cut by subject."""

from competitions.old_names.forwarding import install

install()
