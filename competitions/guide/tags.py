"""`{% help_link %}`, which every adult's page has in its masthead."""

from django import template
from django.urls import reverse

from competitions.guide.files import address_of
from competitions.guide.topics import PLACE_OF

register = template.Library()


@register.inclusion_tag("guide/link.html", takes_context=True)
def help_link(context: template.Context, topic: str = "") -> dict[str, str]:
    """The topic is the page's route, unless the template names another."""
    # A page that is drawn before routing has no route, and a server error's has no request.
    route = getattr(context.get("request"), "resolver_match", None)
    place = PLACE_OF.get(topic or (route.url_name if route else ""))
    return {"address": address_of(place) if place else reverse("help")}
