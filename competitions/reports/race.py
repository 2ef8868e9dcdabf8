"""A contest or a season as children may see it: a lane for each side in the top half."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

MOST_PLACES, MOST_LANES = 6, 9
"""The most that can be read from the back of a hall. Houses are all shown regardless."""
IN_BRIEF = 4
START, LAST_DAY, FINISH = 45, 88, 100
"""How far along its lane the leader is drawn, in percent, as the contest goes on."""
CHASING = 0.85
"""How far sides with no place shown are drawn, as a share of the last leader's distance."""


@dataclass(frozen=True)
class Runner:
    name: str
    emoji: str
    colour: str
    place: int | None
    """None until it has scored."""
    score: float
    figure: str
    ours: bool = False
    """Whether this is the viewer's own side."""
    hidden: bool = False
    """Whether its teacher has hidden its standings."""


@dataclass(frozen=True)
class Lane:
    runner: Runner
    place: int | None
    reach: int


@dataclass(frozen=True)
class Race:
    title: str
    note: str
    when: str
    lanes: list[Lane]
    others: int
    """How many more sides there are. They share one lane, with no names and no scores."""
    others_reach: int
    winners: list[Runner]
    over: bool
    has_everyone: bool
    """False if a side is hidden. The leader of the rest is then not called the champion."""

    @property
    def headline(self) -> str:
        if not self.over:
            return self.when
        if not (self.winners and self.has_everyone):
            return _("Well played!")
        return _("Champions!") if len(self.winners) > 1 else _("Champion!")

    @property
    def in_brief(self) -> list[Runner]:
        """The few sides to name in a one-line strip: the leaders and the viewer's own."""
        sides = [each.runner for each in self.lanes]
        ours = [each for each in sides if each.ours]
        ahead = [each for each in sides if not each.ours][: IN_BRIEF - len(ours)]
        return self.winners[:IN_BRIEF] if self.over else [e for e in sides if e in ours + ahead]


def days_left(days: int) -> str:
    """The time left in words. `days` includes today."""
    if days < 1:
        return _("Adding up…")
    if days == 1:
        return _("Last day!")
    return ngettext("%(count)s day left", "%(count)s days left", days) % {"count": days}


def _leaders(runners: Sequence[Runner], top: int) -> list[Runner]:
    """The top half, with ties kept whole. Last place is left out unless it is also first."""
    last = max(each.place or len(runners) + 1 for each in runners)
    worst = max(1, min(top, MOST_PLACES, len(runners) // 2, last - 1))
    shown = [each for each in runners if each.place and each.place <= worst]
    while len(shown) > MOST_LANES:
        shown = [each for each in shown if each.place != shown[-1].place]
    return shown


def _closed_up(runners: Sequence[Runner]) -> list[Runner]:
    """Drops hidden sides and renumbers the rest, so that no gap reveals where they stand."""
    public = [each for each in runners if not each.hidden]
    hidden = [each.place for each in runners if each.hidden and each.place]
    return [
        replace(each, place=each.place - sum(n < each.place for n in hidden))
        if each.place
        else each
        for each in public
    ]


def race_of(
    title: str,
    note: str,
    when: str,
    runners: Sequence[Runner],
    *,
    gone: float,
    over: bool,
    top: int,
    everyone: bool,
) -> Race | None:
    """`runners` come best first, and `gone` is the share of the time that has passed."""
    public = _closed_up(runners)
    started = any(each.place for each in public)
    if not public or (over and not started):
        return None
    if everyone or (not started and len(public) <= min(top, MOST_PLACES)):
        leaders = public
    else:
        leaders = _leaders(public, top)
    has_everyone = len(public) == len(runners)
    # Hide renumbered final places, which would differ from those on the certificates.
    numbered = has_everyone or not over
    front = FINISH if over else START + (LAST_DAY - START) * min(1, max(0, gone))
    best = max((each.score for each in leaders), default=0) or 1
    lanes = [
        Lane(each, each.place if numbered else None, round(front * each.score / best))
        for each in leaders
    ]
    behind = round(CHASING * (lanes[-1].reach if lanes else front)) if started else 0
    ours = [each for each in public if each.ours and each not in leaders]
    # In the order of their names, since the order of their scores would say who is last.
    for each in sorted(ours, key=lambda each: each.name)[: max(1, MOST_LANES - len(lanes))]:
        lanes.append(Lane(replace(each, place=None), None, behind if each.place else 0))
    winners = [each for each in leaders if over and each.place == 1]
    return Race(
        title, note, when, lanes, len(public) - len(lanes), behind, winners, over, has_everyone
    )
