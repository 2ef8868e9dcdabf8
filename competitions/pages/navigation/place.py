"""A place in the tree of the adults' pages, and how to reach it from the page being drawn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.template import Context
from django.urls import reverse
from django.utils.functional import Promise

Label = str | Promise


@dataclass(frozen=True, eq=False)
class Place:
    """A page, or a group of pages that opens on the first one which this person may see.

    The functions read the template's context, and make no query for it.
    """

    label: Label = ""
    """With none, a link to it shows the name of what it is about."""
    route: str = ""
    about: str = ""
    """The template variable whose id goes into its address. The places under it inherit this."""
    tabs: tuple["Place", ...] = ()
    inner: "str | tuple[str | Place, ...]" = ()
    """Pages that are opened from this one and have no tab. A string lists their routes."""
    shown_if: tuple[Callable[[Context], bool], ...] = ()
    query: Callable[[Context], str] | None = None
    """What a link to it carries over from the present page."""
    tab_bar: Label = ""
    """If given, its tabs are drawn as a bar of this name, with their own tabs as a second row."""

    def is_shown(self, context: Context) -> bool:
        return all(test(context) for test in self.shown_if)

    def children(self) -> Iterator["Place"]:
        yield from self.tabs
        for each in [self.inner] if isinstance(self.inner, str) else self.inner:
            if isinstance(each, Place):
                yield each
            else:
                yield from (Place(route=route) for route in each.split())


Trail = tuple[Place, ...]
"""The places from the masthead down to one page."""


def trails_under(*trail: Place) -> Iterator[Trail]:
    """To every page at or below the last of these."""
    if trail[-1].route:
        yield trail
    for child in trail[-1].children():
        yield from trails_under(*trail, child)


def subject_of(trail: Trail) -> str:
    return next((place.about for place in reversed(trail) if place.about), "")


def address_of(trail: Trail, context: Context) -> str | None:
    """None if there is nothing there for this person."""
    place = trail[-1]
    if not place.is_shown(context):
        return None
    if not place.route:
        addresses = (address_of((*trail, tab), context) for tab in place.tabs)
        return next(filter(None, addresses), None)
    subject = subject_of(trail)
    path = reverse(place.route, args=[context[subject].pk] if subject else [])
    query = place.query(context) if place.query else ""
    return f"{path}?{query}" if query else path
