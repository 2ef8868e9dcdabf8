"""The routes of the organiser's Visitors page, and of a guest link's pages."""

from django.urls import path

from competitions.pages.visitors import guest, organiser

urlpatterns = [
    path("tournaments/<int:tournament_id>/visitors/", organiser.visitors, name="visitors"),
    path("guest/<slug:token>/", guest.home, name="guest"),
    path("guest/<slug:token>/who-is-who/", guest.who_is_who, name="guest-sheet"),
    path("guest/<slug:token>/certificates/", guest.certificates, name="guest-certificates"),
]
