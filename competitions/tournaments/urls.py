"""The routes of a tournament's pages."""

from django.urls import path

from competitions.tournaments.views import (
    calendar,
    entrants,
    following,
    paper,
    playing,
    setting_up,
)

ONE = "tournaments/<int:tournament_id>/"
ROUND = ONE + "rounds/<int:round_id>/"

urlpatterns = [
    path("tournaments/", setting_up.index, name="tournaments"),
    path("tournaments/new/", setting_up.new, name="new-tournament"),
    path(ONE, following.overview, name="tournament"),
    path(ONE + "standings/", following.standings, name="tournament-standings"),
    path(ONE + "rounds/", following.rounds, name="tournament-rounds"),
    path(ONE + "log/", following.log, name="tournament-log"),
    path(ONE + "rules/", setting_up.rules, name="tournament-rules"),
    path(ONE + "schedule/", calendar.schedule, name="tournament-schedule"),
    path(ONE + "entrants/", entrants.entrants, name="tournament-entrants"),
    path(ONE + "entrants/<int:entrant_id>/", entrants.entrant, name="entrant"),
    path(ONE + "tables/<int:fixture_id>/", playing.table, name="fixture"),
    path(ONE + "paper/<slug:sheet>/", paper.paper, name="tournament-paper"),
    path(ROUND, playing.move_on, name="move-on"),
    path(ROUND + "finish/", playing.finish, name="finish-round"),
    path(ROUND + "results/", playing.type_in, name="type-in"),
]
