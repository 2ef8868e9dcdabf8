from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

urlpatterns = [
    path("", include("competitions.pages.urls")),
    path("", include("competitions.roster.urls")),
    path("", include("competitions.words.urls")),
    path("", include("competitions.lessons.urls")),
    path("", include("competitions.tournaments.urls")),
    path("", include("competitions.reports.urls")),
    path("words.js", login_not_required(JavaScriptCatalog.as_view()), name="javascript-catalog"),
]
