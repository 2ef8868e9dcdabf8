"""The one Django app, cut by subject. `docs/architecture.md` is the map.

The modules at this level belong to no one subject: Django's own entry points, Celery's tasks, and
small tools for the disk, encryption and throttling.
"""

from competitions.old_names.forwarding import install

install()
