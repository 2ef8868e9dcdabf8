"""The project: settings, ASGI, Celery and the command. Nothing imports it."""
