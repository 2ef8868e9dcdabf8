"""Routes for the page of backups, and for downloading one."""

from django.urls import path

from competitions.backups import views

urlpatterns = [
    path("school/backups/", views.backups, name="backups"),
    path("school/backups/<slug:name>/", views.download, name="backup-file"),
]
