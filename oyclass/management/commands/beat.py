"""`oyclass beat`."""

from oyclass.celery import beat
from oyclass.management.background import Background


class Command(Background):
    help = "Runs Celery's beat, where REDIS_URL is set. One is enough."
    run = staticmethod(beat)
