"""The demo's API token. Its secret is thrown away, so a visitor makes their own to try."""

from competitions.api.models import READING
from competitions.api.tokens import make_token
from competitions.roster.models import Staff


def add_token(administrator: Staff) -> None:
    make_token(administrator, "Office dashboard (made-up)", READING)
