"""The routes of a school's languages and decks."""

from django.urls import path

from competitions.words import views

urlpatterns = [
    path("school/languages/", views.languages, name="languages"),
    path("school/languages/english/", views.deck, name="english-deck"),
    path("school/languages/<int:language_id>/", views.deck, name="deck"),
]
