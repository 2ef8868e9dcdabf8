"""The scripts' translations."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

_catalogue = JavaScriptCatalog.as_view(packages=["oyclass"])


@login_not_required
@cache_control(no_cache=True)
@gzip_page
@conditional_page
def script_words(request: HttpRequest) -> HttpResponseBase:
    """The page names its language, since a tablet is signed in to no school."""
    asked = request.GET.get("language", "")
    with translation.override(
        asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
    ):
        return _catalogue(request)
