"""The routes of the Practice tab, set work, practice sheets and groups."""

from django.urls import path

from competitions.pages.practice import groups, set_work, tab, worksheets

urlpatterns = [
    path("classes/<int:class_id>/practice/", tab.practice, name="practice"),
    path("classes/<int:class_id>/practice/set/", set_work.set_work, name="set-work"),
    path("classes/<int:class_id>/practice/stop/", set_work.stop_work, name="stop-work"),
    path(
        "classes/<int:class_id>/practice/sheets/",
        worksheets.practice_sheets,
        name="practice-sheets",
    ),
    path("classes/<int:class_id>/groups/", groups.groups, name="groups"),
    path("classes/<int:class_id>/groups/<int:group_id>/", groups.group, name="group"),
]
