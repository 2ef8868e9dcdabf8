from django.urls import path

from competitions.reports import board_views, views

urlpatterns = [
    path("classes/<int:class_id>/leaderboard/", views.leaderboard, name="leaderboard"),
    path("classes/<int:class_id>/arithmetic/", views.arithmetic_report, name="arithmetic"),
    path("classes/<int:class_id>/<slug:table>.csv", views.download, name="download"),
    path("lessons/<int:lesson_id>/board/", board_views.lesson_board, name="lesson-board"),
    path("classes/<int:class_id>/display/", board_views.class_display, name="class-display"),
    path(
        "tournaments/<int:tournament_id>/display/",
        board_views.tournament_display,
        name="tournament-display",
    ),
    path("boards/", board_views.school_boards, name="boards"),
    path("hall/<slug:link>/", board_views.hall, name="hall"),
]
