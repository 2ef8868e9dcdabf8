"""The routes of a child's own page, and of the links that lead to it."""

from django.urls import path

from competitions.pages.own import (
    card,
    class_link,
    home,
    home_links,
    home_settings,
    page,
    pictures,
    result,
    wardrobe,
)

urlpatterns = [
    path("me/", page.own_page, name="own-page"),
    path("me/lesson/", page.lesson, name="own-lesson"),
    path("me/result/", result.in_practice, name="own-result"),
    path("play/result/", result.in_a_lesson, name="tablet-result"),
    path("me/leave/", page.leave, name="leave-own-page"),
    path("me/wardrobe/", wardrobe.page, name="own-wardrobe"),
    path("me/outfit/", wardrobe.own_outfit, name="own-outfit"),
    path("play/outfit/", wardrobe.tablet_outfit, name="tablet-outfit"),
    path("card/<slug:card>/", card.show_card, name="card"),
    path("class/<slug:link>/", pictures.pictures, name="pictures"),
    path("home/", home.open_link, name="at-home"),
    path("classes/<int:class_id>/link/", class_link.class_link, name="class-link"),
    path("classes/<int:class_id>/home-links/", home_links.home_links, name="home-links"),
    path("school/home/", home_settings.home_settings, name="home-settings"),
]
