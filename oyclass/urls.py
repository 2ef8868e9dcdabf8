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
    path("", include("competitions.staff.urls")),
    path("", include("competitions.office.urls")),
    path("", include("competitions.exports.urls")),
    path("", include("competitions.privacy.urls")),
    path("", include("competitions.backups.urls")),
    path("words.js", login_not_required(JavaScriptCatalog.as_view()), name="javascript-catalog"),
]
