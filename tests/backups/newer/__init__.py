"""A later release: the real migrations, and one more."""
