"""Routes for the school's settings, its houses, and a class's pupils and arrangements."""

from django.urls import path

from competitions.roster.views import arranging, houses, pupils, school

urlpatterns = [
    path("school/", school.school, name="school"),
    path("school/houses/", houses.houses, name="houses"),
    path("classes/<int:class_id>/pupils/", pupils.pupils, name="pupils"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/", pupils.pupil, name="pupil"),
    path("classes/<int:class_id>/absence/", arranging.absence, name="absence"),
    path("classes/<int:class_id>/swap/", arranging.swap, name="swap"),
    path("classes/<int:class_id>/room/", arranging.room, name="room"),
    path("classes/<int:class_id>/grade/", arranging.grade, name="grade"),
]
