"""The words for formats, tie-breaks and tables."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.formats.event import Table

KINDS = {
    "pairs": _("The pairs that share a tablet"),
    "pupils": _("Each child alone, taking turns at shared tablets"),
    "teams": _("Each class’s teams"),
    "classes": _("Class against class, with every child playing"),
    "houses": _("House against house, with every child playing"),
}
FORMATS = {
    "mixer": _("Tables of three to five, with new faces each round"),
    "swiss": _("One against one, each round against a like score"),
    "round-robin": _("Everyone plays everyone once"),
    "knockout": _("Winners go on, and the rest play for the other places"),
    "groups": _("Groups of four, whose best two reach a knockout"),
    "heats": _("Educator Bonus twice in each class, and their best three meet"),
}
TIE_BREAKS = {
    "points": _("Points"),
    "mean": _("Points a game"),
    "head-to-head": _("Head-to-head"),
    "buchholz": _("Buchholz"),
    "buchholz-cut": _("Buchholz less the lowest"),
    "sonneborn-berger": _("Sonneborn-Berger"),
    "cards": _("Cards won"),
}
MEANINGS = {
    "points": _("1 for a win and ½ for a tie. At a larger table, the share of the others beaten."),
    "mean": _("The mean of the games really played. Byes and absences are not in it."),
    "head-to-head": _("The games between those who are level, if they have all met."),
    "buchholz": _("The opponents’ points added up: a harder road counts for more."),
    "buchholz-cut": _("The opponents’ points added up, leaving out the lowest."),
    "sonneborn-berger": _("The points of the opponents beaten, and half those of any tied with."),
    "cards": _("The games’ own scores added up, in games where the highest wins."),
}
FROM_OPPONENTS = ("buchholz", "buchholz-cut", "sonneborn-berger")


def explained(tie_breaks: list[str]) -> list[tuple[str, str]]:
    unplayed = gettext(
        "A bye, forfeit or absence counts as a game against the side’s own points. "
        "An opponent’s absences at the end count as ties. At a larger table, take the mean."
    )
    meanings = {each: str(MEANINGS[each]) for each in tie_breaks}
    if first := next((each for each in tie_breaks if each in FROM_OPPONENTS), None):
        meanings[first] += f" {unplayed}"
    return [(str(TIE_BREAKS[each]), meaning) for each, meaning in meanings.items()]


def group_name(number: int) -> str:
    return gettext("Group %(number)s") % {"number": number}


def stake(table: Table) -> str:
    """What is played for at a table, where that is more than points."""
    if table.part == "group":
        return group_name(table.label[0])
    if table.part == "places":
        return places_at_stake(*table.label)
    names = {"friendly": _("Friendly"), "bye": _("Bye"), "half-bye": _("Absent: half a point")}
    return str(names.get(table.part, ""))


def places_at_stake(best: int, worst: int) -> str:
    if best == 1 and worst <= 8:
        finals = {2: _("Final"), 3: _("Semi-final"), 4: _("Semi-final")}
        return str(finals.get(worst, _("Quarter-final")))
    if best == 1:
        return gettext("Last %(count)s") % {"count": worst}
    if worst - best == 1:
        return gettext("For place %(best)s") % {"best": best}
    return gettext("For places %(best)s–%(worst)s") % {"best": best, "worst": worst}
