"""The project: settings, ASGI, Celery and the command. Nothing imports it.

`cli.py` is the `oyclass` command, and `serving/` the processes behind `oyclass serve`. Most other
modules replace one piece of Daphne, Django or Celery, and each says why.
"""
