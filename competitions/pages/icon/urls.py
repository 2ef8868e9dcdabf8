"""The routes of the tablets' icon."""

from django.urls import path

from competitions.pages.icon import setting_up, tablet

urlpatterns = [
    path("tablets/", setting_up.set_up_tablets, name="set-up-tablets"),
    path("icon/<slug:link>/", tablet.start, name="icon"),
    path("icon/<slug:link>/manifest/", tablet.manifest, name="icon-manifest"),
    path("icon/<slug:link>/now/", tablet.on_now, name="icon-now"),
    path("icon/<slug:link>/lessons/<int:lesson_id>/", tablet.join, name="icon-lesson"),
    path("icon/<slug:link>/classes/<int:class_id>/", tablet.practise, name="icon-class"),
]
