"""Which screens sound, and what the sounds are like when they are rendered and measured."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from competitions.practice.activities import Activity
from competitions.practice.learner import Learner
from competitions.practice.signing_in import COOKIE, cookie_for
from tests.support.browser import PHONE, PROJECTOR, answer, button, inspect
from tests.support.office import pupils_of
from tests.support.own import open_home
from tests.support.practising import begun
from tests.support.sound import EAR, has_loaded_sound, hear, measure, note_effects
from tests.support.spelling import VOICE

SCRIPTS = settings.STATICFILES_DIRS[0] / "js"
TABLE = "deal tap right not-yet star tick go drumroll reveal step move regroup win podium badge"
CALL = re.compile(r"\b(?:cue\(|moment\((?:`[^`]*`|[^,)]*),)([^;\n]*)")
PLAY_EACH = """async (steps) => {
  const { Player } = await import("/static/js/sound/player.js");
  let [now, notes] = [0, 0];
  performance.now = () => now;
  window.gettext = String;
  window.AudioContext = class extends AudioContext { state = "running" };
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { notes += 1; };
  const usual = { on: true, place: "projector" };
  const player = new Player({ ...usual, ...steps[0][0] });
  return steps.map(([wish, name]) => {
    [now, notes] = [now + 5000, 0];
    player.follow({ ...usual, ...wish });
    player.cue(name);
    return notes > 0;
  });
}"""


def cues_in_the_source():
    sources = "\n".join(path.read_text() for path in SCRIPTS.rglob("*.js"))
    # Drop strings that are only compared with: they are not the names of cues.
    calls = (re.sub(r'[=!]== "[^"]*"', "", each) for each in CALL.findall(sources))
    return {name for each in calls for name in re.findall(r'"([a-z-]+)"', each)}


@pytest.fixture
def page(screens):
    """A page that has the scripts, with no server behind it."""

    def serve(route):
        path = route.request.url.partition("/static/js/")[2]
        route.fulfill(path=SCRIPTS / path) if path else route.fulfill(body="")

    opened = screens.open()
    opened.route("**/*", serve)
    opened.goto("http://localhost/")
    return opened


def test_old_news_another_tables_round_and_a_slip_at_school_make_no_sound(page):
    old, new = ({"scene": "ending", "of": game} for game in ("first", "second"))
    steps = [
        (old, "podium", False),
        ({"scene": "one-table"}, "tick", True),
        ({"scene": "tables"}, "tick", False),
        ({"scene": "tables"}, "step", True),
        ({"scene": "tables", "offline": True}, "step", False),
        # The first redraw after reconnecting is silent, and the next one sounds.
        ({"scene": "tables"}, "step", False),
        ({"scene": "tables"}, "step", True),
        (new, "podium", True),
        ({"place": "school"}, "not-yet", False),
        ({"place": "home"}, "not-yet", True),
    ]
    assert page.evaluate(PLAY_EACH, steps) == [sounds for _wish, _name, sounds in steps]


def test_every_sound_is_heard_unclipped_without_a_click_and_in_tune(page):
    assert {"tap", "go", "podium"} <= cues_in_the_source() <= set(TABLE.split())
    effects = {name: measure(page, name) for name in TABLE.split()}
    music = {
        name: measure(page, f"music:{name}", 2)
        for name in ("joining", "thinking", "hurry", "podium")
    }
    for name, sound in [*effects.items(), *music.items()]:
        # Two sounds at once, over the music, must not clip.
        assert 0.03 < sound["peak"] < 0.45, name
        assert sound["rms"] > 0.005, name
        assert sound["ends"] < 0.005, name
    assert all(0.1 < each["seconds"] < 2.5 for each in effects.values())
    assert music["thinking"]["rms"] < music["joining"]["rms"] / 1.5
    assert effects["not-yet"]["rms"] < effects["right"]["rms"]

    # E5, G5 and C6 in equal temperament, and then the semitones beside them.
    meant, beside = [659.26, 783.99, 1046.5], [622.25, 698.46, 739.99, 830.61, 987.77, 1108.73]
    strengths = measure(page, "right", pitches=meant + beside)["strengths"]
    assert min(strengths[:3]) > 5 * max(strengths[3:])
    assert measure(page, "right", 1, meant)["strengths"][0] < strengths[0] / 5


def test_the_projector_sounds_tablets_wait_to_be_allowed_and_one_tap_mutes_all(
    classroom, join, staff_page
):
    def listen(page):
        page.add_init_script(EAR + VOICE)

    def open_projector(page):
        page.goto(f"{classroom.server.url}/lessons/{classroom.lesson.pk}/projector/")
        expect(button(page, "Tap for sound")).to_be_visible()
        hear(page, "silence")
        inspect(page, "sound-invitation")
        button(page, "Tap for sound").tap()
        hear(page, "sound")
        expect(button(page, "Tap for sound")).to_have_count(0)
        return page

    teacher = staff_page(f"/lessons/{classroom.lesson.pk}/", PROJECTOR)
    listen(teacher.context)
    first = open_projector(teacher.context.new_page())
    projector = open_projector(teacher.context.new_page())
    hear(first, "silence")
    projector.close()
    hear(first, "sound")
    projector = first
    note_effects(projector)

    tablet = join(classroom.pairs[0], prepare=listen)
    classroom.tablet(classroom.pairs[1])
    classroom.play("slap-match")
    card = tablet.locator(".hand button").first
    card.tap()
    button(tablet, "Undo").tap()
    assert not has_loaded_sound(tablet)
    assert not has_loaded_sound(teacher)

    button(teacher, "Allow sounds on tablets").tap()
    note_effects(tablet)
    card.tap()
    hear(tablet, "sound")
    button(tablet, "Undo").tap()
    if answer(tablet, right=False):
        expect(tablet.locator("oy-move")).to_contain_text("Not yet")
    assert "tap" in tablet.evaluate("played")
    assert "not-yet" not in tablet.evaluate("played")

    for stop, carry_on in (("Turn music off", "Turn music on"), ("Pause", "Resume")):
        hear(projector, "sound")
        button(teacher, stop).first.tap()
        hear(projector, "silence")
        button(teacher, carry_on).first.tap()
    classroom.let_pass(4)
    hear(projector, "sound")

    button(teacher, "Mute every screen").tap()
    hear(projector, "silence")
    tablet.wait_for_function("() => document.querySelector('oy-tablet').lesson.muted")
    tablet.evaluate("played.length = said.length = 0")
    button(teacher, "Read every screen aloud").tap()
    tablet.wait_for_function("() => document.querySelector('oy-tablet').lesson.speech")
    classroom.next()
    classroom.next()
    card.tap()
    assert tablet.evaluate("[played, said]") == [[], []]
    inspect(teacher, "sound-muted")
    button(teacher, "turn sound on").tap()
    hear(projector, "sound")
    classroom.next()
    tablet.wait_for_function("() => said.length")
    assert projector.evaluate("played").count("go") == 1


def test_at_home_a_child_chooses_and_a_check_is_silent(screens, server, school_class):
    pupil = pupils_of(school_class)[0]
    open_home(school_class.school, pupil)
    pupil.refresh_from_db()
    child = Learner(pupil, school_class, at_home=True)
    begun(child, Activity("fact-check", ("2 + 3",)), Activity("slap-match"))
    page = screens.open(PHONE, [{"name": COOKIE, "value": cookie_for(child), "url": server.url}])
    page.add_init_script(EAR)
    page.goto(f"{server.url}/me/practise/?do=daily")
    button(page, "Start").tap()
    page.get_by_role("button", name="5", exact=True).tap()
    assert not has_loaded_sound(page)
    page.get_by_role("button", name="OY!", exact=True).tap()

    card, sound = page.locator(".hand button").first, button(page, "Sound")
    start = page.locator("oy-tablet button.primary")
    while not card.is_visible():
        expect(start.or_(card).first).to_be_visible()
        start.evaluate_all("(all) => document.querySelector('.hand') || all[0]?.click()")
    note_effects(page)
    card.tap()
    button(page, "Undo").tap()
    card.tap()
    hear(page, "sound")
    inspect(page, "sound-at-home")
    sound.tap()
    page.evaluate("played.length = 0")
    button(page, "Undo").tap()
    card.tap()
    assert page.evaluate("played") == []
    page.reload()
    expect(sound).to_have_attribute("aria-pressed", "false")
    assert not has_loaded_sound(page)
