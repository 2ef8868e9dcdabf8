from django.urls import path

from competitions.guide import views

urlpatterns = [
    path("help/", views.index, name="help"),
    path("help/pictures/<slug:picture>.png", views.picture, name="help-picture"),
    path("help/<slug:reader>/<slug:subject>/", views.page, name="help-page"),
]
