"""Routes for the privacy page, and for one child's copy and erasure."""

from django.urls import path

from competitions.privacy import views

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    path("school/pupils/<int:pupil_id>/copy/", views.copy, name="pupil-copy"),
    path("school/pupils/<int:pupil_id>/erase/", views.erasure, name="erase"),
]
