from django.urls import path

from competitions.reports import views

urlpatterns = [
    path("classes/<int:class_id>/leaderboard/", views.leaderboard, name="leaderboard"),
    path("classes/<int:class_id>/arithmetic/", views.arithmetic_report, name="arithmetic"),
    path("classes/<int:class_id>/<slug:table>.csv", views.download, name="download"),
    path("lessons/<int:lesson_id>/board/", views.lesson_board, name="lesson-board"),
]
