"""The routes for stopping, restoring, and letting the administrator back in."""

from django.urls import path

from competitions.laptop.views import computer, locked_out, restoring

urlpatterns = [
    path("school/computer/", computer.computer, name="computer"),
    path("school/computer/restore/", restoring.for_the_administrator, name="restore"),
    path("set-up/<str:token>/restore/", restoring.for_an_empty_install, name="set-up-restore"),
    path("restored/<slug:token>/", restoring.restored, name="restored"),
    path("forgotten/here/", locked_out.ask, name="locked-out"),
    path("reset/here/<str:token>/", locked_out.choose, name="way-in"),
]
