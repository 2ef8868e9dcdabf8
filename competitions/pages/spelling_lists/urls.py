"""The routes for changing, deleting and laying out spelling lists."""

from django.urls import path

from competitions.pages.spelling_lists import changing, laying_out

_WORDS = "classes/<int:class_id>/words/"

urlpatterns = [
    path(_WORDS + "<int:list_id>/", changing.change, name="spelling-list"),
    path(_WORDS + "delete/", changing.delete, name="delete-lists"),
    path(_WORDS + "weeks/", laying_out.weeks, name="spelling-weeks"),
    path(_WORDS + "ready/", laying_out.ready, name="ready-lists"),
]
