"""Refused words over real sockets: who sees them, what was meant, and the teacher's tap."""

import pytest

from competitions.matches.models import Attempt
from competitions.words.models import WordRule
from tests.support.speller import places_for


@pytest.fixture
def tables(classroom):
    """Two tables of Word Panic. The first has a pair with a tablet each, who share a seat."""
    (a, b), *others = classroom.pairs
    tablets = [classroom.tablet(pupils) for pupils in ([a], [b], *others)]
    classroom.play("word-panic", table_size=2)
    for tablet in tablets:
        tablet.in_phase("play")
    match = tablets[0].wait("view")["match"]
    return *tablets[:2], next(each for each in tablets if each.wait("view")["match"] != match)


def spell(tablet, word):
    cards = [card for card in tablet.view["zones"][0]["cards"] if card]
    places = places_for(word, [card["letter"] for card in cards])
    return tablet.must(tablet.move(kind="word", cards=[cards[place]["id"] for place in places]))


def score(tablet):
    seat = tablet.wait("lesson")["seat"]
    return tablet.view["seats"][seat].get("score")


def test_a_refused_word_and_what_was_meant_are_recorded_and_only_its_maker_is_asked(
    classroom, tables
):
    maker, partner, other = tables
    projector = classroom.staff_screen("projector")
    projector.in_phase("play")
    seq = spell(maker, "frend")["seq"]
    offer = maker.wait("meant")
    assert (offer["seq"], offer["words"][0]) == (seq, "friend")
    pick = {"type": "meant", "match": offer["match"], "seq": seq, "word": "friend"}
    for tablet, word in ((partner, "friend"), (maker, "zebra")):
        assert tablet.ask(pick | {"word": word})["type"] == "refused"
    maker.must(pick)
    assert list(Attempt.objects.values_list("pupil", "subject", "answer", "meant", "correct")) == [
        (classroom.pairs[0][0], "spelling", "frend", "friend", False)
    ]
    classroom.teacher.wait("view", lambda frame: frame["view"]["queries"], match=offer["match"])
    for screen in (partner, other, projector):
        assert "frend" not in str(screen.history)
        assert screen.latest("meant") is None


def test_one_tap_scores_a_word_at_its_table_allows_it_at_the_others_and_outlives_a_restart(
    classroom, tables
):
    maker, _, other = tables
    spell(maker, "yeet")
    accept = {"type": "word", "match": maker.wait("view")["match"], "word": "yeet", "accept": True}
    assert maker.ask(accept)["message"]["key"] == "refused.not-allowed"
    classroom.teacher.must(accept)
    assert classroom.teacher.ask(accept)["type"] == "refused"
    maker.wait("view", lambda _: score(maker) == 1)
    assert list(WordRule.objects.values_list("word", "allowed")) == [("yeet", True)]
    assert list(Attempt.objects.values_list("correct", "reason")) == [(True, "accepted-word")]
    classroom.teacher.must({"type": "set"})
    spell(other, "yeet")
    assert score(other) == 1

    classroom.server.kill()
    classroom.server.start()
    maker.reconnect()
    maker.in_phase("play")
    assert score(maker) == 1


def test_case_23_a_slur_reaches_no_screen_or_report_and_a_block_works_at_once(classroom, tables):
    maker, *_ = tables
    spell(maker, "spic")
    assert maker.wait("meant")["words"] == []
    rule = {"words": "grass", "block": ""}
    classroom.http("POST", f"/classes/{classroom.school_class.pk}/words/rule/", rule)
    classroom.let_pass(3)
    spell(maker, "grass")
    classroom.let_pass(5)
    spell(maker, "class")
    assert list(Attempt.objects.order_by("pk").values_list("answer", "correct")) == [
        ("", False),
        ("", False),
        ("class", True),
    ]
    assert score(maker) == 1
    assert not any("spic" in str(screen.history) for screen in classroom.sockets)
