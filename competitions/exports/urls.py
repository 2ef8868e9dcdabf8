"""Routes for asking for an export, and for downloading one."""

from django.urls import path

from competitions.exports import views

urlpatterns = [
    path("exports/", views.exports, name="exports"),
    path("exports/<uuid:uid>/", views.export, name="export"),
    path("exports/<uuid:uid>/file/", views.download, name="export-file"),
    path("classes/<int:class_id>/<slug:table>.csv", views.as_filtered, name="download"),
]
