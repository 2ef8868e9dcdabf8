"""Importing a script's roster. Nobody sees a preview, so whatever is in doubt is refused."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from competitions.api.calls import require_working
from competitions.api.models import ApiCall, ApiToken
from competitions.api.problems import Problem
from competitions.enrolling.enrol import carry_out, take_turn
from competitions.enrolling.matching import IDS
from competitions.enrolling.plan import Choices, ImportPlan
from competitions.enrolling.without_preview import NoSuchClass, disagreements, report, with_classes
from competitions.roster.models import Act, School, audit
from competitions.roster_files.files import Files, unpack
from competitions.roster_files.gathering import Gathering
from competitions.roster_files.names import name_words
from competitions.roster_files.pupils import PupilRow
from competitions.roster_files.reader import Listed, Roster, Unclear, read
from competitions.roster_files.text import Unreadable, WrongEncoding
from competitions.saving.locks import school_lock

USUAL_LEAVERS = 10


@dataclass(frozen=True)
class Asked:
    choices: Choices
    splits: dict[str, bool]
    """By name, whether a class of several years is one in each."""
    fallback_class: str
    max_leavers: int | None
    dry_run: bool


def from_rows(listed: Sequence[Listed]) -> Roster:
    """Rows that share an id are one pupil, as in a file."""
    gathering = Gathering("")
    for each in listed:
        gathering.add(PupilRow(each, "", {}), [])
    if gathering.clash:
        one, other = gathering.clash
        detail = f"pupils[{one - 1}] and pupils[{other - 1}] have one source_id and two names."
        raise Problem(422, "invalid", detail)
    return gathering.finish({})


def from_files(files: Files, encoding: str, columns: Sequence[str] | None, org: str) -> Roster:
    try:
        tables = unpack(files, encoding)
        if guessed := next((each for each in tables if each.assumed), None):
            detail = f"{guessed.name} is not Unicode. Give its encoding, such as {guessed.assumed}."
            raise Problem(422, "unclear_encoding", detail, "encoding")
        roster = read(tables, columns, org)
    except WrongEncoding as error:
        raise Problem(422, "unclear_encoding", str(error), "encoding") from None
    except Unclear as error:
        detail = f"{error} Give columns, such as family,given,,class."
        raise Problem(422, "unclear_columns", detail, "columns") from None
    except Unreadable as error:
        raise Problem(422, "unreadable", str(error)) from None
    if roster.schools and not org:
        some = "; ".join(f"{key} is {name}" for key, name in list(roster.schools.items())[:50])
        detail = f"These are pupils of several schools. Give the id of yours as org: {some}."
        raise Problem(422, "several_schools", detail, "org")
    return roster


def take_roster(call: ApiCall, roster: Roster, asked: Asked) -> dict[str, object]:
    school = call.token.school
    with school_lock(school.pk):
        # The token may have been revoked while this request waited for the lock.
        require_working(ApiToken.objects.get(pk=call.token_id))
        roster = _with_classes(roster, school, asked)
        try:
            # Plan outside the transaction, so that games' writes do not wait. The school's lock
            # stops the roster changing meanwhile.
            plan = ImportPlan(school, roster, asked.choices)
        except Unreadable as error:
            raise Problem(422, "unreadable", str(error)) from None
        if plan.unanswered:
            detail = f"{disagreements(plan.unanswered)} Give trust=ids or trust=names."
            raise Problem(409, "ids_and_names_disagree", detail, "trust")
        _refuse_if_cut_off(plan, asked.max_leavers)
        _refuse_if_a_namesake_leaves(plan)
        known = [line for line in plan.lines if line.pupil]
        counts = {
            "created": plan.created,
            "joined": sum(line.joins for line in known),
            "left": len(plan.ending),
            "changed": sum(bool(line.changes) for line in known),
        }
        told = {"dry_run": asked.dry_run, **counts, "classless": plan.classless}
        answer = told | report(roster, plan)
        if not asked.dry_run:
            # New teams are named in the school's language.
            with transaction.atomic(), school.locale():
                take_turn(school)
                if carry_out(plan, None):
                    audit(school, Act.TOKEN_IMPORTED, f"#{call.token_id}")
        call.counts = told
    return answer


def _with_classes(roster: Roster, school: School, asked: Asked) -> Roster:
    try:
        roster = with_classes(roster, school, asked.splits, asked.fallback_class)
    except NoSuchClass as error:
        option = "split" if asked.splits[error.name] else "mixed"
        raise Problem(422, "invalid", str(error), option) from None
    known = {name.casefold() for name in school.classes.current().values_list("name", flat=True)}
    for each in roster.mixed:
        parts = [new for new, old in roster.split_from.items() if old == each.name]
        settled = any(name.casefold() in known for name in parts or [each.name])
        if not settled and each.name not in asked.splits:
            detail = (
                f"Class {each.name} has several years ({', '.join(each.years)}). Give "
                f"split={each.name} for one class in each, or mixed={each.name} for one in all."
            )
            raise Problem(422, "unclear_class", detail, "split" if each.split else "mixed")
    return roster


def _refuse_if_cut_off(plan: ImportPlan, max_leavers: int | None) -> None:
    """Refuses too many leavers, in all or from one class, as a truncated file would cause."""
    if not plan.choices.remove_missing:
        return
    leavers = Counter(ours for ours, _pupil in plan.missing)
    total = len({pupil.pk for _ours, pupil in plan.missing})
    if max_leavers is None:
        sizes = {ours: len(plan.known.enrolled[ours.pk]) for ours in leavers}
        too_many = total > USUAL_LEAVERS or any(
            n > max(1, sizes[c] / 4) for c, n in leavers.items()
        )
    else:
        too_many = total > max_leavers
    if too_many:
        where = ", ".join(f"{count} from {ours.name}" for ours, count in leavers.most_common(10))
        detail = (
            f"This roster may be cut off: it would take out {total} pupils ({where}). "
            f"Nothing was imported. If they have really left, give max_leavers={total}."
        )
        raise Problem(409, "too_many_leavers", detail, "max_leavers")


def _refuse_if_a_namesake_leaves(plan: ImportPlan) -> None:
    """A row with no id that the school knows could be either child, so the wrong one might go."""
    pupils = plan.known.pupils
    leaving = {
        (
            each.school_class_id,
            name_words(pupils[each.pupil_id].given, pupils[each.pupil_id].family),
        )
        for each in plan.ending
    }
    for line in plan.lines:
        row, pupil = line.listed, line.pupil
        if not pupil or any("" != getattr(row, kind) == getattr(pupil, kind) for kind in IDS):
            continue
        for ours in (each.school_class for each in line.targets):
            if (ours.pk, name_words(row.given, row.family)) in leaving:
                detail = (
                    f"One pupil called {row.given} {row.family} would leave {ours.name} and "
                    "another stay, and no known id says which. Nothing was imported. Take the "
                    "leaver out on the class's page, or merge the two if they are one child."
                )
                raise Problem(409, "unclear_leaver", detail)
