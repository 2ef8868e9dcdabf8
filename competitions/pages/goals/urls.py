"""The routes of the map, the Rewards page and certificates."""

from django.urls import path

from competitions.pages.goals import certificates, class_page, views

urlpatterns = [
    path("me/map/", views.own_map, name="own-map"),
    path("play/map/", views.tablet_map, name="tablet-map"),
    path("classes/<int:class_id>/rewards/", class_page.rewards, name="class-rewards"),
    path("classes/<int:class_id>/certificates/", certificates.certificates, name="certificates"),
]
