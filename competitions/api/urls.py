"""The administrator's pages. The API's own routes are in `v1/urls.py`."""

from django.urls import path

from competitions.api import views

urlpatterns = [
    path("school/api/", views.token_list, name="api-tokens"),
    path("school/api/<int:token_id>/", views.one_token, name="api-token"),
]
