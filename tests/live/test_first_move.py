"""Which kinds of input each child has met, and the moves that the pointing hand may show."""

import json
from io import BytesIO
from zipfile import ZipFile

from competitions.live.first_move import note_met
from competitions.office.merging import merge
from competitions.privacy.copy import write_copy
from competitions.privacy.erasure import erase
from competitions.roster.models import Pupil
from tests.support.office import pupils_of


def test_what_a_child_has_met_is_bounded_merged_copied_and_erased(school_class, administrator):
    child, twin, busy = pupils_of(school_class)[:3]
    for pupil, name in ((child, "sum"), (child, "sum"), (twin, "word"), (twin, "sum")):
        note_met([pupil.pk], name)
    for number in range(41):
        note_met([busy.pk], f"{number:020}")
    child, twin, busy = (Pupil.objects.get(pk=each.pk) for each in (child, twin, busy))
    assert [int(each) for each in busy.inputs_met.split()] == list(range(1, 41))

    merge(child, twin, administrator)
    write_copy(out := BytesIO(), child := Pupil.objects.get(pk=child.pk))
    (name,) = (each for each in ZipFile(out).namelist() if each.endswith(".json"))
    assert '"inputs_met": "sum word"' in json.dumps(json.loads(ZipFile(out).read(name)))
    erase(child, administrator)
    note_met([child.pk], "call")
    assert Pupil.objects.get(pk=child.pk).inputs_met == ""


def test_only_its_own_seat_is_given_an_example_and_not_in_a_pause(classroom):
    ours, theirs = classroom.tablets(2)
    (match,) = classroom.play("slap-match", practice=True)
    zones = ours.in_phase("play")["view"]["zones"]
    (hand,) = (each["cards"] for each in zones if each["name"] == "hand")
    ours.must({"type": "example", "match": match})
    tokens = ours.latest("example")["move"].get("tokens", [])
    assert {each for each in tokens if isinstance(each, int)} <= {card["id"] for card in hand}
    assert theirs.latest("example") is None

    assert classroom.tablet().ask({"type": "example", "match": match})["type"] == "refused"
    ours.must({"type": "met", "input": "a" * 20})
    ours.send({"type": "met", "key": "long", "input": "a" * 21})
    assert ours.wait("refused")["message"]["key"] == "refused.malformed"
    classroom.teacher.must({"type": "set", "paused": True})
    ours.wait("view", lambda frame: frame["hold"])
    assert ours.ask({"type": "example", "match": match})["type"] == "refused"
