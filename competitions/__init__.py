"""The one Django app, cut by subject."""
