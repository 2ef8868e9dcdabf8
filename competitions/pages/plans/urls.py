"""The routes of lesson plans."""

from django.urls import path

from competitions.pages.plans import calendar, editor, library

PLANS = "classes/<int:class_id>/plans/"

urlpatterns = [
    path(PLANS, library.plans, name="plans"),
    path(PLANS + "new/", editor.edit, name="new-plan"),
    path(PLANS + "calendar/<int:planned_id>/", calendar.planned_lesson, name="planned-lesson"),
    path(PLANS + "half-term/<slug:half_term>/", calendar.half_term, name="half-term"),
    path(PLANS + "<int:plan_id>/edit/", editor.edit, name="edit-plan"),
    path(PLANS + "<slug:key>/", library.plan, name="plan"),
    path("lessons/<int:lesson_id>/save-as-plan/", library.save_lesson, name="save-lesson-as-plan"),
]
