"""The routes of the contests' pages, and of the school calendar."""

from django.urls import path

from competitions.pages.contests import (
    certificates,
    changing,
    download,
    explaining,
    following,
    listing,
    setting_up,
    taking_part,
)
from competitions.pages.contests.calendar import contest_stretches
from competitions.tournaments.views import calendar

ONE = "contests/<int:contest_id>/"
WITH_CONTESTS = {"stretches_of": contest_stretches}
"""The calendar belongs to the tournaments, which cannot import contests."""

urlpatterns = [
    path("contests/", listing.contests, name="contests"),
    path(ONE, following.contest, name="contest"),
    path("contests/new/", setting_up.new, name="new-contest"),
    path(ONE + "change/", changing.change_contest, name="change-contest"),
    path(ONE + "why/<int:side_id>/", explaining.why, name="contest-working"),
    path(ONE + "classes/<int:class_id>/", taking_part.take_part, name="take-part"),
    path(ONE + "certificates/", certificates.certificates, name="contest-certificates"),
    path(ONE + "download/", download.download, name="contest-download"),
    path("calendar/", calendar.calendar, WITH_CONTESTS, name="calendar"),
    path("calendar.ics", calendar.download, WITH_CONTESTS, name="calendar-download"),
    path("calendar/<slug:link>.ics", calendar.feed, WITH_CONTESTS, name="calendar-feed"),
]
