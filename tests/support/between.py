"""Schools that take part in a contest between schools, doing everything through their pages."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from competitions.contests.board import board_of
from competitions.contests.finding import contests_of_school
from competitions.contests.running import run_contests
from tests.support.contest import make_contest
from tests.support.office import client_for
from tests.support.school import make_class, make_school, make_staff
from tests.support.tabs import Tab


class Party:
    """A school with one class, and its administrator's browser.

    One that joins by a file has its own copy of the contest, as it would on its own server.
    """

    def __init__(self, name, time_zone="UTC", size=4):
        self.school = make_school(name, time_zone)
        self.head = make_staff(self.school, "administrator")
        self.oak = make_class(self.head, size)
        self.client = client_for(self.head)

    def windows(self):
        return list(contests_of_school(self.school).order_by("first_day"))

    @property
    def contest(self):
        return self.windows()[0]

    def hosts(self, **fields):
        usual = {"between": "schools", "name": "County Cup", "organiser": self.head}
        return make_contest(self.school, **usual | fields)

    def page(self, window=0):
        return Tab(self.client, f"/contests/{self.windows()[window].pk}/schools/")

    def invites(self, *names, where="files", window=0):
        return self.page(window).press("Invite", {"names": "\n".join(names), "where": where})

    def link_for(self, name, window=0):
        shown = self.invites(name, where="link", window=window).response.text
        return re.search(r"/contests/invitation/[\w-]+/", shown)[0]

    def accepts(self, link):
        return Tab(self.client, link).press("Join the contest")

    def file(self, kind="totals", window=0):
        response = self.client.get(f"/contests/{self.windows()[window].pk}/schools/{kind}-file/")
        assert response.status_code == 200
        return response.content

    def loads(self, data, name="totals.json"):
        sent = {"file": SimpleUploadedFile(name, data)}
        return Tab(
            self.client, "/contests/file/", self.client.post("/contests/file/", sent, follow=True)
        )

    def joins(self, setup):
        return self.loads(setup).press("Join the contest")

    def board(self, window=0):
        run_contests()
        return board_of(self.windows()[window])

    def standings(self, window=0):
        return [(each.side.name, each.score, each.place) for each in self.board(window).lines]


def by_files(*names, **fields):
    """A `Party` for each name. The first hosts a contest, and the others have joined it by file."""
    host, *others = (Party(name) for name in names)
    host.hosts(**fields)
    host.invites(*names[1:])
    for each in others:
        each.joins(host.file("set-up"))
    return host, *others
