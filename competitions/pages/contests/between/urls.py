"""The routes of a contest between schools."""

from django.urls import path

from competitions.pages.contests.between import files, invitation, schools

ONE = "contests/<int:contest_id>/schools/"

urlpatterns = [
    path(ONE, schools.schools, name="contest-schools"),
    path(ONE + "set-up-file/", files.setup, name="contest-setup-file"),
    path(ONE + "totals-file/", files.totals, name="contest-totals-file"),
    path("contests/file/", files.load, name="contest-file"),
    path("contests/invitation/<slug:token>/", invitation.invitation, name="contest-invitation"),
]
