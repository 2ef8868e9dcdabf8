"""`oyclass worker`."""

from oyclass.celery import work
from oyclass.management.background import Background


class Command(Background):
    help = "Runs a Celery worker, where REDIS_URL is set."
    run = staticmethod(work)
