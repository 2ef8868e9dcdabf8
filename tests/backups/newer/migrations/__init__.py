"""Extends this package with the real migrations."""

from competitions import migrations

__path__ += migrations.__path__
