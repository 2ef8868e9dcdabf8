"""Starting a lesson's games on a level field: each seat's work and time, and each table's cards."""

from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from competitions.lessons.joining import open_lesson, tablet_groups
from competitions.matches.drafts import create_match
from competitions.matches.levels.choices import choose_skills, pin_level
from competitions.matches.log import replay
from competitions.matches.models import Match, Seat
from competitions.matches.practice import practice_games, start_practice
from competitions.matches.reassigning import move_results
from competitions.matches.seating import reseat
from competitions.matches.sides import Side
from competitions.roster.models import Pupil
from competitions.words.models import SpellingList
from games.game import Seating
from games.numbers.facts import Fact
from games.registry import GAMES
from tests.support.classroom import game_form
from tests.support.school import make_class, pair_ids, put_on_tablets


class Room:
    """A grade 2 class of eight pairs, whose games start through the teacher's form."""

    def __init__(self, client, teacher):
        self.client, self.ours = client, make_class(teacher, 16)
        self.pairs = pair_ids(self.ours)
        self.lesson = open_lesson(self.ours, teacher)

    def pin(self, grades, subject="arithmetic"):
        for pair, grade in zip(self.pairs, grades, strict=False):
            for pupil in pair:
                pin_level(self.ours, subject, grade, pupil)

    def start(self, slug, groups=None, **options):
        if not tablet_groups(self.lesson):
            put_on_tablets(self.lesson, groups or self.pairs)
        self.lesson.matches.filter(status="playing").update(status="interrupted")
        form = game_form(slug, **{"field": "level"} | options)
        answer = self.client.post(f"/lessons/{self.lesson.pk}/", form)
        assert answer.status_code == 302, answer.context["form"].errors
        matches = list(self.lesson.matches.filter(status="playing"))
        assert all(map(replay, matches))
        return matches

    def seat_of(self, pupils):
        return Seat.objects.filter(match__status="playing", sittings__pupil=pupils[0]).get()

    def handicap(self, pupils):
        seat = self.seat_of(pupils)
        return msgspec.convert(seat.match.seating, Seating, str_keys=True).handicap(seat.index)

    def raced(self, pupils, ms, times=5, slug="slap-match", **details):
        """Finished races in which these children always answered 0 + 0, of the least effort."""
        game = GAMES[slug]
        details = {"status": "finished", "ended_at": timezone.now(), **details}
        for _ in range(times):
            sides = [Side([list(pupils)])]
            match = create_match(self.lesson, game, game.rules(), sides, table=1, **details)
            match.seats.update(timings=[["0 + 0", ms, True, False, 2]] * 6)


@pytest.fixture
def room(signed_in, teacher):
    return Room(signed_in, teacher)


def test_a_seats_skills_are_the_forms_or_its_own_or_the_classs_or_none(room):
    first, second = room.pairs[:2]
    room.pin("K5")
    room.start("educator-bonus")
    works = [room.handicap(pair).work for pair in room.pairs[:3]]
    assert [(each.grade, each.skills) for each in works] == [("K", ""), ("5", ""), ("2", "")]
    assert {Fact.read(item).sign for item in works[0].items} <= set("+-")

    choose_skills(room.ours, "arithmetic", "bonds-10")
    choose_skills(room.ours, "arithmetic", "times-7", second)
    room.start("educator-bonus")
    assert [room.handicap(pair).work.skills for pair in (first, second)] == ["bonds-10", "times-7"]
    assert {Fact.read(item).value % 7 for item in room.handicap(second).work.items} == {0}

    room.start("educator-bonus", skills="doubles")
    assert {room.handicap(pair).work.skills for pair in room.pairs} == {"doubles"}

    (match,) = room.start("educator-bonus", field="open")
    assert (match.options["skills"], room.handicap(second).work) == ("", None)


def test_cards_that_the_teacher_changed_are_every_seats(room):
    room.pin("K5")
    room.start("slap-match", operations="+")
    assert room.handicap(room.pairs[1]).work is None
    room.start("slap-match", hand=9)
    work = room.handicap(room.pairs[0]).work
    assert (work.grade, bool(work.items)) == ("", True)


def test_a_lessons_own_facts_and_words_go_to_the_seats_that_can_reach_them(room):
    room.pin("K6")
    room.pin("K6", "spelling")
    room.lesson.focus_facts = ["7 * 8"]
    room.lesson.save()
    SpellingList.objects.create(school_class=room.ours, words=["cat", "neighbour"])
    room.start("educator-bonus")
    assert ["7 * 8" in room.handicap(pair).work.items for pair in room.pairs[:2]] == [False, True]
    room.start("spelling-bonus")
    young, old = (set(room.handicap(pair).work.items) for pair in room.pairs[:2])
    assert "neighbour" in old - young


def test_a_lessons_own_facts_replace_the_classs_skills_but_not_a_childs(room):
    room.pin("44")
    choose_skills(room.ours, "arithmetic", "crossing-ten")
    choose_skills(room.ours, "arithmetic", "doubles", room.pairs[1])
    room.lesson.focus_facts = ["7 * 8"]
    room.lesson.save()
    page = room.client.get(f"/lessons/{room.lesson.pk}/?game=educator-bonus").text
    assert "Skills chosen for these children:</b> Doubles." in page
    room.start("educator-bonus")
    usual, with_own = (room.handicap(pair).work for pair in room.pairs[:2])
    assert (usual.skills, "7 * 8" in usual.items, with_own.skills) == ("", True, "doubles")


def test_tables_seat_like_with_like_at_their_own_level_under_any_number(room):
    room.pin("K4K4K4K4")
    numbers = set()
    for _ in range(25):
        room.start("number-line", table_size=4, turn_seconds=99)
        young, old = ({room.seat_of(pair).match for pair in room.pairs[n::2]} for n in (0, 1))
        (young,), (old,) = young, old
        numbers.add(young.table)
        if numbers == {1, 2}:
            break
    assert numbers == {1, 2}
    cards = [[each.options[name] for name in ("highest", "operations")] for each in (young, old)]
    assert cards == [[5, "+-"], [12, "+-*/"]]
    assert young.options["turn_seconds"] == old.options["turn_seconds"] == 99
    assert {Fact.read(item).sign for item in young.focus} <= set("+-")
    assert old.focus


def test_a_pair_gets_only_the_skills_that_suit_both_children(room):
    room.pin("4444")
    pin_level(room.ours, "arithmetic", "K", room.pairs[2][1])
    for pair, other in zip(room.pairs, ("bonds-10", "times-8", "", ""), strict=False):
        choose_skills(room.ours, "arithmetic", "times-7", pair[:1])
        choose_skills(room.ours, "arithmetic", other, pair[1:])
    room.start("educator-bonus")
    works = [room.handicap(pair).work for pair in room.pairs[:4]]
    assert [each.skills for each in works] == ["bonds-10", "times-7,times-8", "", "times-7"]
    assert works[2].grade == "1"
    choose_skills(room.ours, "arithmetic", "doubles")
    room.start("educator-bonus")
    assert room.handicap(room.pairs[3]).work.skills == "doubles"


@pytest.mark.parametrize(
    ("chosen", "bots", "dealt"),
    [
        ("bt", [], "bb"),
        ("bt", ["easy"], "bb"),
        ("btt", ["easy"], "btt"),
        ("bttt", [], "bbtt"),
        ("btta", [], "aatt"),
    ],
)
def test_unlike_skills_sit_apart_or_else_share_the_easier(room, chosen, bots, dealt):
    skills = {"b": "bonds-10", "t": "times-10", "a": "adding-to-ten"}
    pairs = room.pairs[: len(chosen)]
    for pair, letter in zip(pairs, chosen, strict=True):
        choose_skills(room.ours, "arithmetic", skills[letter], pair)
    room.lesson.bots = bots
    room.lesson.save()
    matches = room.start("set", pairs, table_size=4)
    assert all(each.seats.count() > 1 for each in matches)
    found = [room.seat_of(pair).match.options["skills"] for pair in pairs]
    assert "times" not in found[0]
    assert "".join(sorted(each[0] for each in found)) == dealt


def test_a_shared_table_has_its_weakest_sides_cards_and_a_late_pair_avoids_a_hard_one(room):
    room.pin("K6")
    (match,) = room.start("number-line", room.pairs[:2])
    assert (match.options["highest"], match.options["operations"]) == (5, "+-")
    room.pin("44444")
    choose_skills(room.ours, "arithmetic", "times-10")
    choose_skills(room.ours, "arithmetic", "doubles", [*room.pairs[0], *room.pairs[1]])
    choose_skills(room.ours, "arithmetic", "bonds-10", room.pairs[4])
    room.pin("22")
    put_on_tablets(room.lesson, room.pairs[2:4])
    room.start("set")
    put_on_tablets(room.lesson, room.pairs[4:5])
    reseat(room.lesson, tablet_groups(room.lesson))
    assert room.seat_of(room.pairs[4]).match.options["skills"] == "doubles"


def test_a_group_with_its_own_skill_has_its_own_table_and_a_late_pair_joins_its_like(room):
    room.pin("44" + "K" * 5 + "4", "spelling")
    group = [*room.pairs[0], *room.pairs[1]]
    choose_skills(room.ours, "spelling", "digraphs", group)
    room.start("word-line", room.pairs[:6], table_size=4)
    skills = [room.seat_of(pair).match.options["skills"] for pair in room.pairs[:6]]
    assert skills == ["digraphs"] * 2 + [""] * 4
    put_on_tablets(room.lesson, room.pairs[6:7])
    reseat(room.lesson, tablet_groups(room.lesson))
    assert room.seat_of(room.pairs[6]).match == room.seat_of(room.pairs[5]).match


@pytest.mark.parametrize("slug", GAMES)
def test_no_level_or_chosen_skill_stops_any_game(room, slug):
    for subject, skills in (("arithmetic", "bonds-10,times-7"), ("spelling", "list,suffixes")):
        room.pin("KK123456", subject)
        choose_skills(room.ours, subject, skills, [pupil for p in room.pairs[::3] for pupil in p])
    room.lesson.bots = ["easy"]
    room.lesson.save()
    room.start(slug, table_size=2)
    assert all(map(room.seat_of, room.pairs))


def test_a_usual_time_is_the_pairs_own_or_else_the_quicker_childs(room):
    (ada, ben), (cy, di), (eve, _flo), (gus, hal), (ivy, jo) = room.pairs[:5]
    room.raced([ada, ben], 9000)
    room.raced([ada], 2000)
    room.raced([cy], 12_000)
    room.raced([di], 4000, slug="educator-bonus")
    # Her own time counts before a former partner's.
    room.raced([eve], 15_000)
    room.raced([eve, ada], 3000)
    room.raced([gus, hal], 5000, slug="slapspell")
    room.raced([gus, hal], 5000, ended_at=timezone.now() - timedelta(days=365))
    room.raced([gus, hal], 5000, team_format="showcase")
    room.raced([ivy, ben], 7000)
    room.start("educator-bonus", [[ada, ben], [cy, di], [eve], [gus, hal], [ivy, jo]])
    found = [room.handicap([each]) for each in (ada, cy, eve, gus, ivy)]
    assert [each.usual_ms for each in found] == [9000, 4000, 15_000, 0, 7000]
    assert [each.settling for each in found] == [False, True, False, True, True]


def test_a_corrected_name_takes_its_usual_time_with_it(room, teacher):
    wrong, real = (Pupil.objects.get(pk=pair[0]) for pair in room.pairs[:2])
    room.raced([wrong.pk], 9000)
    move_results(room.lesson, wrong, real, False, teacher)
    room.start("slap-match", [[wrong.pk], [real.pk]])
    assert [room.handicap([each.pk]).usual_ms for each in (wrong, real)] == [0, 9000]


def test_practice_is_at_the_childs_level_and_offers_the_games_that_deal_their_skills(room):
    room.pin("5")
    choose_skills(room.ours, "arithmetic", "times-7", room.pairs[0])
    ((device, _token),) = put_on_tablets(room.lesson, room.pairs[:1])
    room.lesson.practice_open = True
    room.lesson.save()
    start_practice(room.lesson, device.pk, "slap-match", "easy")
    child, bot = replay(Match.objects.get()).state.handicaps
    assert (child.work.grade, child.work.skills, bot.work.skills) == ("5", "times-7", "times-7")
    # The bot's usual time for a two-card answer is about 14 s.
    assert round(bot.usual_ms, -3) == 14_000

    start_practice(room.lesson, device.pk, "number-quad", "")
    assert Match.objects.get(status="playing").options["skills"] == "times-7"
    offered = {game.slug for game in practice_games("2", "times-7")}
    assert offered & {"tots", "slap-match", "yo-yo"} == {"slap-match", "yo-yo"}
