"""The root of the routes. Each subject has its own."""

from django.urls import include, path

from oyclass.catalogue import script_words

handler400 = "competitions.pages.bad_request.bad_request"

urlpatterns = [
    path("", include("competitions.pages.urls")),
    path("", include("competitions.pages.contests.urls")),
    path("", include("competitions.contests.seasons.urls")),
    path("", include("competitions.pages.own.urls")),
    path("", include("competitions.pages.practice.urls")),
    path("", include("competitions.pages.spelling_lists.urls")),
    path("", include("competitions.pages.contests.between.urls")),
    path("", include("competitions.roster.urls")),
    path("", include("competitions.enrolling.urls")),
    path("", include("competitions.words.urls")),
    path("", include("competitions.lessons.urls")),
    path("", include("competitions.tournaments.urls")),
    path("", include("competitions.reports.urls")),
    path("", include("competitions.staff.urls")),
    path("", include("competitions.office.urls")),
    path("", include("competitions.exports.urls")),
    path("", include("competitions.privacy.urls")),
    path("", include("competitions.backups.urls")),
    path("", include("competitions.api.urls")),
    path("", include("competitions.laptop.urls")),
    path("", include("competitions.guide.urls")),
    path("words.js", script_words, name="javascript-catalog"),
]
