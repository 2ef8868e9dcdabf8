from django.contrib.auth.views import LogoutView
from django.urls import path

from competitions.roster.views import arranging, houses, names, pupils, school, signing_in

urlpatterns = [
    path("set-up/<str:token>/", signing_in.set_up, name="set-up"),
    path("sign-in/", signing_in.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("school/", school.school, name="school"),
    path("school/houses/", houses.houses, name="houses"),
    path("classes/new/", names.add_names, name="new-class"),
    path("classes/<int:class_id>/names/", names.add_names, name="add-names"),
    path("classes/<int:class_id>/names/undo/", names.undo_names, name="undo-names"),
    path("classes/<int:class_id>/pupils/", pupils.pupils, name="pupils"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/", pupils.pupil, name="pupil"),
    path("classes/<int:class_id>/absence/", arranging.absence, name="absence"),
    path("classes/<int:class_id>/swap/", arranging.swap, name="swap"),
    path("classes/<int:class_id>/room/", arranging.room, name="room"),
    path("classes/<int:class_id>/grade/", arranging.grade, name="grade"),
]
