"""Children's names in what teachers have typed: comments, reasons, sentences, and teams' names."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q, QuerySet

from competitions.contests.between.models import ContestSchool
from competitions.contests.models import Side
from competitions.lessons.models import Lesson
from competitions.matches.models import Match, Result, Seat
from competitions.plans.models import LessonPlan
from competitions.privacy.name_search import NameSearch, part_names, whole_names
from competitions.reports.models import Comment
from competitions.rewards.goals.models import ClassGoal
from competitions.roster.models import Pupil, PupilGroup, SchoolClass, Team
from competitions.tournaments.models import Change, Entrant, Round, Slot
from competitions.words.models import SpellingList


class Mention(NamedTuple):
    rows: QuerySet[Any]
    field: str
    text: str
    without: str
    stored: object = None
    """The field's whole new value, if it is JSON of which `text` is only a part."""


def names_around(pupil: Pupil, others: Iterable[Pupil]) -> NameSearch:
    """A search for the full and partial names of this child and these others."""
    search = NameSearch()
    for each in {pupil, *others}:
        search.add(each, (*whole_names(each), *part_names(each)))
    return search


def without_others(text: str, pupil: Pupil, others: Iterable[Pupil]) -> str:
    hidden = set(others) - {pupil}
    return names_around(pupil, hidden).without(text, hidden, about=pupil)


def _searches(pupil: Pupil, nicknames: Sequence[str]) -> tuple[NameSearch, NameSearch]:
    """Two searches: full names for the whole school, and partial names too for their classes."""
    classes = SchoolClass.objects.filter(enrolments__pupil=pupil)
    anywhere, nearby = NameSearch(), NameSearch()
    for search in (anywhere, nearby):
        search.add(pupil, whole_names(pupil, nicknames))
    nearby.add(pupil, (*part_names(pupil), *nicknames))
    classmates = Pupil.objects.filter(enrolments__school_class__in=classes).exclude(pk=pupil.pk)
    for each in classmates.distinct():
        nearby.add(each, (*whole_names(each), *part_names(each)))
    for name in classes.values_list("name", flat=True):
        nearby.add_other_words(name)
    return anywhere, nearby


def _in_sentences(
    pupil: Pupil, classes: list[int], anywhere: NameSearch, nearby: NameSearch
) -> Iterator[Mention]:
    """Mentions in spelling lists' example sentences."""
    lists = SpellingList.objects.filter(school_class__school=pupil.school).exclude(sentences={})
    for pk, class_id, sentences in lists.values_list("pk", "school_class", "sentences"):
        search = nearby if class_id in classes else anywhere
        stored = {word: search.without(text, {pupil}) for word, text in sentences.items()}
        for word, text in sentences.items():
            if stored[word] != text:
                yield Mention(lists.filter(pk=pk), "sentences", text, stored[word], stored)


def mentions_of(pupil: Pupil, nicknames: Sequence[str] = ()) -> Iterator[Mention]:
    """Finds the full name anywhere, but a nickname or unshared part only in their own classes.

    So erasing a Willow does not rename Willow class, nor a Sam touch what was said of another.
    """
    school = pupil.school
    classes = list(pupil.enrolments.values_list("school_class", flat=True))
    anywhere, nearby = _searches(pupil, nicknames)

    comments = Comment.objects.filter(school_class__school=school).exclude(pupil=pupil)
    for comment in comments.exclude(text="").select_related("pupil"):
        search = nearby
        if comment.school_class_id not in classes:
            if anywhere.without(comment.text, {pupil}) == comment.text:
                continue
            # The comment's own subject may have exactly the same name.
            search = NameSearch()
            search.add(pupil, whole_names(pupil, nicknames))
            search.add(comment.pupil, whole_names(comment.pupil))
        without = search.without(comment.text, {pupil}, about=comment.pupil)
        if without != comment.text:
            yield Mention(comments.filter(pk=comment.pk), "text", comment.text, without)

    yield from _in_sentences(pupil, classes, anywhere, nearby)

    theirs, entered = Q(school_class__in=classes), Q(tournament__classes__in=classes)
    tournaments = Q(tournament__school=school)
    sat = Q(sittings__school_class__in=classes)
    plans = school.lesson_plans.all()
    their_plans = plans.filter(
        Q(author__teachings__school_class__in=classes)
        | Q(planned_lessons__school_class__in=classes)
    ).values("pk")
    yield from _in_steps(plans.filter(pk__in=their_plans), nearby, pupil)
    yield from _in_steps(plans.exclude(pk__in=their_plans), anywhere, pupil)
    places: list[tuple[QuerySet[Any], str, Q | None]] = [
        (Team.objects.filter(school_class__school=school), "name", theirs),
        (PupilGroup.objects.filter(school_class__school=school), "name", theirs),
        (ClassGoal.objects.filter(school_class__school=school), "name", theirs),
        (Seat.objects.filter(sittings__school_class__school=school), "name", sat),
        (Entrant.objects.filter(tournaments), "name", entered),
        (Change.objects.filter(tournaments), "reason", entered),
        (
            Result.objects.filter(author__school=school),
            "reason",
            Q(seat__placings__entrant__tournament__classes__in=classes),
        ),
        (school.tournaments.all(), "name", None),
        (school.contests.all(), "name", None),
        (ContestSchool.objects.filter(contest__school=school, school=None), "name", None),
        (Side.objects.filter(contest__school=school, school=None), "name", None),
        (Side.objects.filter(school=school), "name", theirs & Q(team__isnull=False)),
        (Lesson.objects.filter(school=school), "lobby_name", None),
        (Round.objects.filter(tournaments), "room", None),
        (Slot.objects.filter(tournaments), "room", None),
        (school.classes.all(), "name", None),
        (school.houses.all(), "name", None),
        (school.api_tokens.all(), "name", None),
        (school.seasons.all(), "name", None),
        (plans, "name", Q(pk__in=their_plans)),
    ]
    for rows, field, near in places:
        searches = [(rows, anywhere)]
        if near:
            theirs_only = rows.filter(near)
            searches = [(theirs_only, nearby), (rows.exclude(pk__in=theirs_only), anywhere)]
        for some, search in searches:
            for text in some.order_by().values_list(field, flat=True).distinct():
                if (without := search.without(text, {pupil})) != text:
                    yield Mention(some.filter(**{field: text}), field, text, without)


def take_out_of_scripts(pupil: Pupil, nicknames: Sequence[str] = ()) -> None:
    """Removes the name from `Match.script`, a check's own copy of a spelling list's sentences.

    It looks in their own classes, and in any other whose lists still name them.
    """
    anywhere, nearby = _searches(pupil, nicknames)
    theirs = list(pupil.enrolments.values_list("school_class", flat=True))
    naming = {
        each.rows.get().school_class_id for each in _in_sentences(pupil, theirs, anywhere, nearby)
    }
    _take_out_of_scripts(pupil, theirs, nearby)
    _take_out_of_scripts(pupil, naming.difference(theirs), anywhere)


def _take_out_of_scripts(pupil: Pupil, classes: Iterable[int], search: NameSearch) -> None:
    without = cache(lambda sentence: search.without(sentence, {pupil}))
    matches = Match.objects.filter(school_class__in=classes, script__has_key="lines")
    changed = []
    for pk, script in matches.values_list("pk", "script").iterator():
        assert script is not None
        lines = [[word, written, without(sentence)] for word, written, sentence in script["lines"]]
        if lines != script["lines"]:
            changed.append(Match(pk=pk, script=script | {"lines": lines}))
    Match.objects.bulk_update(changed, ["script"], batch_size=200)


def _in_steps(plans: QuerySet[LessonPlan], search: NameSearch, pupil: Pupil) -> Iterator[Mention]:
    """Mentions in lesson plans' steps, which hold group names such as "Ada's table"."""
    for plan in plans:
        names = {n for step in plan.plan_steps for n in (step.group, *step.group_skills) if n}
        new = {name: search.without(name, {pupil}) for name in names}
        if changed := sorted(name for name in names if new[name] != name):
            steps = [
                msgspec.structs.replace(
                    step,
                    group=new.get(step.group, ""),
                    group_skills={new[name]: keys for name, keys in step.group_skills.items()},
                )
                for step in plan.plan_steps
            ]
            text, without = ", ".join(changed), ", ".join(new[name] for name in changed)
            rows = LessonPlan.objects.filter(pk=plan.pk)
            yield Mention(rows, "steps", text, without, msgspec.to_builtins(steps))
