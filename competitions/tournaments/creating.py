"""From the set-up form to a tournament for each age band."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from competitions.roster.models import SchoolClass, Staff
from competitions.roster.models.classes import Grade
from competitions.tournaments.entrants import Candidate, candidates, enrolments_in, enter
from competitions.tournaments.forms import EntryForm, RulesForm, SlotForm
from competitions.tournaments.models import Tournament
from competitions.tournaments.rounds import plan_rounds
from competitions.tournaments.tablets import Squad, TabletPlan
from competitions.web.errors import Cannot


def create(
    organiser: Staff, entry: EntryForm, rules: RulesForm, slot: SlotForm | None
) -> list[Tournament]:
    """The roster is read first, since on SQLite every move waits for the transaction."""
    chosen = entry.cleaned_data
    bands = _bands(chosen["classes"], chosen["bands"])
    fields = [(band, ours, candidates(chosen["kind"], ours)) for band, ours in bands.items()]
    return _store(organiser, chosen, rules, slot, fields)


def foresee(
    classes: Iterable[SchoolClass], kind: str, format_name: str, bands: str
) -> list[tuple[str, TabletPlan, int]]:
    """For the form's preview: each band's name, its tablet plan, and the pupils it leaves out."""
    found = []
    for band, ours in _bands(classes, bands).items():
        squads = [
            Squad(getattr(each.details.get("school_class"), "pk", None), len(each.pupils))
            for each in candidates(kind, ours)
        ]
        left_out = len(enrolments_in(ours)) - sum(each.children for each in squads)
        found.append((band, TabletPlan(kind, format_name, squads), left_out))
    return found


@transaction.atomic
def _store(
    organiser: Staff,
    chosen: dict[str, Any],
    rules: RulesForm,
    slot: SlotForm | None,
    fields: list[tuple[str, list[SchoolClass], list[Candidate]]],
) -> list[Tournament]:
    series = uuid4()
    made: list[Tournament] = []
    # Visitors are in none of the houses.
    fewest = 1 if chosen.get("visitors") and chosen["kind"] != Tournament.Kind.HOUSES else 2
    for band, classes, entrants in fields:
        tournament = Tournament.objects.create(
            school=organiser.school,
            organiser=organiser,
            series=series,
            band=band,
            kind=chosen["kind"],
            games=[],
            tie_breaks=[],
        )
        tournament.classes.set(classes)
        rules.fill(tournament, {})
        check_format(tournament)
        tournament.save()
        if len(entrants) < fewest:
            raise Cannot(f"{band}: {_too_few(tournament.kind)}".removeprefix(": "))
        enter(tournament, entrants, by_level=chosen["seeding"] == "level")
        if slot:
            # The bands play at the same time, so only the first can have the room.
            tournament.slots.create(**slot.cleaned_data | ({"room": ""} if made else {}))
        plan_rounds(tournament)
        made.append(tournament)
    return made


def check_format(tournament: Tournament) -> None:
    if tournament.format == Tournament.Format.HEATS and tournament.has_crowds:
        raise Cannot(_("Heats are played within each class, by its pairs, pupils or teams."))


def _too_few(kind: str) -> str:
    if kind == Tournament.Kind.CLASSES:
        return _(
            "Class against class needs two classes with pupils in them, or one and another school."
        )
    if kind == Tournament.Kind.HOUSES:
        return _("These pupils are not in two houses yet. Set them on each class’s Teams page.")
    return _("A tournament needs at least two entrants. Add pupils, or tick another class.")


def _bands(classes: Iterable[SchoolClass], how: str) -> dict[str, list[SchoolClass]]:
    """The classes by band name, youngest first. A single band has an empty name."""
    bands = defaultdict(list)
    for each in sorted(classes, key=lambda each: Grade.values.index(each.grade)):
        year = Grade.values.index(each.grade)
        bands[{"all": 0, "each": year, "twos": (year + 1) // 2}[how]].append(each)
    return {_ages(ours) if len(bands) > 1 else "": ours for ours in bands.values()}


def _ages(classes: list[SchoolClass]) -> str:
    first, last = (5 + Grade.values.index(each.grade) for each in (classes[0], classes[-1]))
    if first == last:
        return _("Age %(age)s") % {"age": first}
    return _("Ages %(first)s–%(last)s") % {"first": first, "last": last}
