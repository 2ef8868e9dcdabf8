"""The 400 page. If the request was over a limit, the page says which."""

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from competitions.web.errors import OverLimit


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case TooManyFilesSent():
            text = _("That is more than %(most)s files. Go back and choose fewer.")
            limit = text % {"most": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
        case TooManyFieldsSent():
            limit = _("That form has more than 10,000 fields. Go back and do it in parts.")
        case OverLimit():
            limit = str(exception)
        case _:
            return defaults.bad_request(request, exception)
    return HttpResponseBadRequest(render_to_string("over_limit.html", {"limit": limit}))
