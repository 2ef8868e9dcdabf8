"""Runs one step of a provider sign-in in a child process, with a timeout."""

import logging
import os
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from threading import Semaphore
from typing import Any

import msgspec
from django.conf import settings
from django.db import connection

import competitions
from competitions.staff.providers.messages import ProviderReply, Question
from competitions.staff.providers.models import Provider, redirect_address
from competitions.staff.stored_secrets import unsealed

logger = logging.getLogger(__name__)

WAIT_SECONDS = 8.0
"""For each request to the provider."""
LONGEST_SECONDS = 25.0
"""For all of one step's requests."""
TURN_SECONDS = 50.0
"""How long a step may wait for a free process. Most proxies time out after a minute."""
# Limit the processes, to save memory. The per-school limit stops one slow provider using them all.
_SERVERS_TURNS = Semaphore(4)
_SCHOOLS_TURNS: defaultdict[int, Semaphore] = defaultdict(lambda: Semaphore(2))


def ask(
    provider: Provider, session: dict[str, Any], returned: dict[str, str] | None
) -> ProviderReply:
    """Starts a sign-in, or finishes one with the query that the browser has `returned` with."""
    if (secret := unsealed(provider.sealed_secret)) is None:
        answer = ProviderReply(session, fault="no-secret")
    else:
        # Always prompt: on a shared computer, the provider's last user may be someone else.
        prompt = "login" if provider.kind == Provider.Kind.OTHER else "select_account"
        question = Question(
            issuer=provider.issuer,
            client_id=provider.client_id,
            secret=secret,
            redirect_address=redirect_address(provider.school),
            prompt=prompt,
            private_hosts=settings.PRIVATE_PROVIDERS,
            wait_seconds=WAIT_SECONDS,
            session=session,
            returned=returned,
        )
        answer = _in_turn(provider.school_id, question)
    if answer.fault not in (None, "cancelled", "stale"):
        text = "Signing in to school %s through its provider failed: %s %s"
        logger.warning(text, provider.school_id, answer.fault, answer.detail)
    return answer


def _in_turn(school_id: int, question: Question) -> ProviderReply:
    if not connection.in_atomic_block:
        # Release the connection while waiting, or PostgreSQL's pool could run out for other pages.
        connection.close()
    with ExitStack() as held:
        for turns in (_SCHOOLS_TURNS[school_id], _SERVERS_TURNS):
            if not turns.acquire(timeout=TURN_SECONDS):
                return ProviderReply(question.session, fault="busy")
            held.callback(turns.release)
        return _run(question)


def _run(question: Question) -> ProviderReply:
    folders = [str(Path(competitions.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    try:
        done = subprocess.run(
            # -P stops files in the working folder from shadowing modules.
            [sys.executable, "-P", "-m", f"{__package__}.protocol"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, folders))},
            input=msgspec.json.encode(question),
            capture_output=True,
            timeout=LONGEST_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        return ProviderReply(question.session, fault="slow")
    except OSError as error:
        return ProviderReply(question.session, fault="busy", detail=f"no process: {error.strerror}")
    except subprocess.CalledProcessError as error:
        last_words = error.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return ProviderReply(
            question.session, fault="busy", detail=f"{error.returncode} {last_words}"
        )
    return msgspec.json.decode(done.stdout, type=ProviderReply)
