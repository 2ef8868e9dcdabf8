"""A visiting school's teacher, who has a guest link and no account."""

import re

from django.test import Client

from competitions.tournaments.models import Visit


def link_in(response):
    return re.search(r"/guest/[\w-]+/", response.text)[0]


class Visitor:
    def __init__(self, cup, name="Riverside"):
        self.cup, self.client = cup, Client()
        self.path = link_in(cup.post("visitors/", name=name))
        self.visit = Visit.objects.get(tournament=cup.pk, school_class__name=name)

    def page(self, path=""):
        response = self.client.get(self.path + path)
        assert response.status_code == 200
        return response.text

    def post(self, **data):
        return self.client.post(self.path, data, follow=True).text

    def enter(self, *pictures, **more):
        return self.post(pictures=pictures, **more)

    def everything(self):
        """The text of every page that the guest link opens."""
        paths = ["", "?part", "who-is-who/", "certificates/"]
        paths += [f"?side={pk}" for pk in self.cup.seeds.values()]
        return "".join(map(self.page, paths))

    @property
    def entrants(self):
        return list(self.cup.row.entrants.filter(school_class=self.visit.school_class))

    @property
    def pictures(self):
        return [sorted(e.members.values_list("pupil__picture", flat=True)) for e in self.entrants]
