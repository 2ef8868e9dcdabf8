from importlib import import_module

from django.apps import AppConfig


class Competitions(AppConfig):
    name = "competitions"

    def ready(self) -> None:
        """Every process tells running lessons of its changes: a worker or a command too."""
        import_module("competitions.live.rooms")
