"""Signed-in test clients, and helpers for running jobs and reading exports."""

import csv
import io
from zipfile import ZipFile

from asgiref.sync import async_to_sync
from django.test import Client

from competitions.jobs.models import Job
from competitions.jobs.running import run
from competitions.management.commands.work import KINDS


def client_for(staff):
    client = Client()
    client.force_login(staff)
    return client


def pupils_of(school_class):
    return sorted((each.pupil for each in school_class.enrolled()), key=lambda each: each.pk)


def do_jobs():
    """Runs every waiting job in this process, as the worker would."""
    for job in Job.objects.filter(status=Job.Status.WAITING).order_by("pk"):
        run(job, KINDS[job.kind])


def body(response):
    assert response.status_code == 200
    if not response.streaming:
        return response.content

    async def gather():
        return b"".join([piece async for piece in response.streaming_content])

    return async_to_sync(gather)()


def export(client, kind, of="all", **days):
    asked = client.post("/exports/", {"format": kind, "of": of, **days})
    assert asked.status_code == 302, asked.context["form"].errors
    do_jobs()
    return body(client.get(asked.url + "file/"))


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}
