"""The routes of the reports and leaderboards."""

from django.urls import path

from competitions.reports.views import boards, progress, readers

CLASS = "classes/<int:class_id>/"

urlpatterns = [
    path(CLASS + "arithmetic/", progress.arithmetic_report, name="arithmetic"),
    path(CLASS + "arithmetic/fact/", progress.fact, name="fact"),
    path(CLASS + "spelling/", progress.spelling_report, name="spelling"),
    path(CLASS + "standards/", progress.standards_report, name="standards"),
    path(CLASS + "families/", readers.families, name="families"),
    path("play/progress/", readers.own_progress, name="own-progress"),
    path("school/reports/", readers.whole_school, name="school-reports"),
    path(CLASS + "leaderboard/", boards.leaderboard, name="leaderboard"),
    path(CLASS + "display/", boards.class_display, name="class-display"),
    path("lessons/<int:lesson_id>/board/", boards.lesson_board, name="lesson-board"),
    path(
        "tournaments/<int:tournament_id>/display/",
        boards.tournament_display,
        name="tournament-display",
    ),
    path("boards/", boards.school_boards, name="boards"),
    path("hall/<slug:link>/", boards.hall, name="hall"),
]
