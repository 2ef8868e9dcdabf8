"""`{% masthead_links %}`, `{% tabs %}` and `{% back_link %}`, all drawn from `places.py`.

A view that serves two places, as the calendar does, can name the page that it was opened from in
the context's `opened_from`.
"""

from typing import Any, NamedTuple

from django import template
from django.template import Context

from competitions.pages.navigation.place import Label, Place, Trail, address_of, subject_of
from competitions.pages.navigation.places import MASTHEAD, TRAILS

register = template.Library()


class Link(NamedTuple):
    label: Label
    address: str
    is_current: bool = False


@register.simple_tag(takes_context=True)
def masthead_links(context: Context) -> list[Link]:
    return _links((MASTHEAD,), _trail(context), context)


@register.inclusion_tag("navigation/tabs.html", takes_context=True)
def tabs(context: Context) -> dict[str, Any]:
    """The nearest tab bar above this page, and the second row of the tab that it is under."""
    here = _trail(context)
    if not here:
        return {}
    depth = max(depth for depth, place in enumerate(here) if place.tab_bar)
    bar, tab = here[: depth + 1], here[: depth + 2]
    return {
        "name": bar[-1].tab_bar,
        "tabs": _links(bar, here, context),
        "tab_name": tab[-1].label,
        "pages": _links(tab, here, context),
    }


@register.inclusion_tag("navigation/back.html", takes_context=True)
def back_link(context: Context, to: str = "") -> dict[str, Link | None]:
    """To the page that this one is opened from, or to the route `to`."""
    trail = TRAILS[to] if to else _trail(context)[:-1]
    if not trail or not (address := address_of(trail, context)):
        return {"back": None}
    return {"back": Link(trail[-1].label or context[subject_of(trail)].name, address)}


def _trail(context: Context) -> Trail:
    """Empty for a page with no place, such as Account or an error page."""
    if parent := context.get("opened_from"):
        return (*TRAILS[parent], Place())
    match = context["request"].resolver_match
    return TRAILS.get(match.url_name, ()) if match else ()


def _links(parent: Trail, here: Trail, context: Context) -> list[Link]:
    # A page can outlast its tab, as an earlier year's mark sheet does, but its neighbours do not.
    if not parent[-1].is_shown(context):
        return []
    return [
        Link(tab.label, address, tab in here)
        for tab in parent[-1].tabs
        if (address := address_of((*parent, tab), context))
    ]
