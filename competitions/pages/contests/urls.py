from django.urls import path

from competitions.pages.contests import following, listing

ONE = "contests/<int:contest_id>/"

urlpatterns = [
    path("contests/", listing.contests, name="contests"),
    path(ONE, following.contest, name="contest"),
]
