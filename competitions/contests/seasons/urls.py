"""The routes of a season's pages."""

from django.urls import path

from competitions.contests.seasons import views

SEASON = "seasons/<int:season_id>/"

urlpatterns = [
    path("seasons/", views.index, name="seasons"),
    path("seasons/new/", views.new, name="new-season"),
    path(SEASON, views.season, name="season"),
    path(SEASON + "change/", views.change, name="change-season"),
    path(SEASON + "certificates/", views.certificates, name="season-certificates"),
    path(SEASON + "download/", views.download, name="season-download"),
    path("tournaments/<int:tournament_id>/overall/", views.of_bands, name="season-of-bands"),
]
