"""Routes for making a class, adding pupils to one, and undoing that."""

from django.urls import path

from competitions.enrolling import views

urlpatterns = [
    path("classes/new/", views.add_names, name="new-class"),
    path("classes/<int:class_id>/names/", views.add_names, name="add-names"),
    path("classes/<int:class_id>/names/undo/", views.undo_names, name="undo-names"),
]
