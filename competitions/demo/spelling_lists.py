"""The demo's spelling lists: a term's, this week's, two to come, and a group's."""

from datetime import datetime, timedelta

from django.db import transaction

from competitions.matches.results import monday_of, week_of
from competitions.roster.groups import fill
from competitions.roster.models import SchoolClass
from competitions.words.models import ListWord
from competitions.words.spellings import ListSlot, save_list

LISTS = (
    "said they were cake home time ship chat",
    "rain boat feet friend people water stop hand",
    "bird fork coin cloud hopping making cried again",
    "where many laugh shine throne brave jumped unkind",
)
FROM_THIS_WEEK = (
    "knight night Monday February write right knee don't",
    "badge edge bridge huge change village giant magic",
    "table apple bottle little middle camel tunnel travel",
)
GROUP, GROUP_SIZE, GROUPS_LIST = "Green words", 4, "the said was you they have"
SENTENCES = {
    "said": "Mum said it was time for bed.",
    "were": "We were late for the bus.",
    "rain": "The rain fell all day.",
    "feet": "My feet are cold.",
    "where": "Where is my other sock?",
    "throne": "The queen sat on her throne.",
    "knight": "The knight rode a grey horse.",
    "night": "Owls hunt at night.",
    "Monday": "We go swimming on Monday.",
    "February": "February is the shortest month.",
    "write": "Please write your name.",
    "right": "Turn right at the gate.",
    "knee": "I fell and hurt my knee.",
    "don't": "Cats don't like baths.",
    "bridge": "A troll lived under the bridge.",
    "tunnel": "The train went into the tunnel.",
    "you": "Can you see the moon?",
}


def _entries(words: str) -> list[ListWord]:
    return [ListWord(each.lower(), each, SENTENCES.get(each, "")) for each in words.split()]


def set_past_list(ours: SchoolClass, week: int, at: datetime) -> None:
    """Sets a new list every third week."""
    place = ListSlot(ours, ours.school.day_of(at))
    if week % 3 == 0 and not place.taken_by():
        save_list(place, _entries(LISTS[week // 3]))


@transaction.atomic
def set_lists_ahead(ours: SchoolClass) -> None:
    if ours.pupil_groups.filter(name=GROUP).exists():
        return
    monday = monday_of(week_of(ours.school.today()))
    for week, words in enumerate(FROM_THIS_WEEK):
        save_list(ListSlot(ours, monday + timedelta(weeks=week)), _entries(words))
    group = ours.pupil_groups.create(name=GROUP)
    fill(group, sorted(ours.enrolled().values_list("pupil", flat=True))[-GROUP_SIZE:])
    save_list(ListSlot(ours, monday, group), _entries(GROUPS_LIST))
