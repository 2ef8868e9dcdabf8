"""Children who are signed in to their own pages, at school and at home."""

from django.test import Client

from competitions.practice.home_codes import new_code
from competitions.practice.learner import Learner
from competitions.practice.signing_in import COOKIE, cookie_for
from competitions.web.tokens import new_token

SCHOOL, HOME = "203.0.113.7", "198.51.100.20"
"""Made-up addresses that a test's request claims. Nothing is sent to them."""


def give_link(school_class):
    school_class.link = new_token()
    school_class.save(update_fields=["link"])
    return f"/class/{school_class.link}/"


def open_home(school, *pupils):
    """Turns home practice on for the school, and gives each of these pupils a home link."""
    school.home_practice, school.networks = True, SCHOOL
    school.save()
    for pupil in pupils:
        pupil.home_link = new_code()
        pupil.save(update_fields=["home_link"])


def browser_of(pupil, school_class, at_home=False):
    client = Client()
    client.cookies[COOKIE] = cookie_for(Learner(pupil, school_class, at_home))
    return client


def whose_page(client):
    """The child whose page this browser opens, or None."""
    page = client.get("/me/")
    return page.context["learner"] if page.status_code == 200 else None


class HomeBrowser(Client):
    """A test client that uses HTTPS, from an address outside the school."""

    def __init__(self, address=HOME):
        super().__init__(REMOTE_ADDR=address)

    def request(self, **request):
        return super().request(**request | {"wsgi.url_scheme": "https", "SERVER_PORT": "443"})

    def open_link(self, code):
        self.get("/home/")
        return self.post("/home/", {"code": code})
