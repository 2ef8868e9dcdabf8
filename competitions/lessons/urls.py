"""The routes for joining a lesson, and for printing cards."""

from django.urls import path

from competitions.lessons import cards, views

urlpatterns = [
    path("join/", views.join, name="join"),
    path("join/<slug:link>/", views.join_by_link, name="join-by-link"),
    path("play/", views.play, name="play"),
    path("classes/<int:class_id>/cards/", cards.cards, name="cards"),
]
