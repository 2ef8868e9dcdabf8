from django.urls import path

from competitions.pages import classes, lessons

urlpatterns = [
    path("", classes.home, name="home"),
    path("healthz", classes.healthz, name="healthz"),
    path("classes/<int:class_id>/", classes.school_class, name="class"),
    path("classes/<int:class_id>/lessons/", lessons.start, name="start-lesson"),
    path("lessons/<int:lesson_id>/", lessons.controls, name="lesson"),
    path("lessons/<int:lesson_id>/projector/", lessons.projector, name="projector"),
    path("lessons/<int:lesson_id>/end/", lessons.end, name="end-lesson"),
]
