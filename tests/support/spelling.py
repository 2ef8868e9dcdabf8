"""Takes a spelling test, either in a browser or directly through the rules."""

from playwright.sync_api import expect

from competitions.matches.checks import draft_check
from competitions.matches.log import LogContext, Logged, append, replay
from competitions.matches.practice import leave_practice, save_solo
from competitions.roster.models import Pupil
from games.dice import Dice
from games.inputs import Name, Play, Press, Tick
from games.views import Viewer

# The tests' Chromium has no voice, so this fake one records its words in `window.said`.
VOICE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ lang: "en-US", localService: true }];
speechSynthesis.speak = ({ text }) => text.trim() && said.push(text);
"""
KEY_NAMES = {"'": "Apostrophe", "-": "Hyphen"}


def no_hand():
    """Marks the inputs as known to every child, so that no hand or voice explains them."""
    Pupil.objects.update(inputs_met="press-ready press-cover sum answer answer-word")


def write(page, spelling):
    """Taps a spelling on the screen's keys and sends it. An empty one taps "I don't know"."""
    keys = page.locator(".check-keys")
    for letter in spelling:
        if letter.isupper():
            keys.get_by_role("button", name="Capital letter").tap()
        keys.get_by_role("button", name=KEY_NAMES.get(letter, letter), exact=True).tap()
    page.get_by_role("button", name="OY!" if spelling else "I don’t know", exact=True).tap()


def at_word(page, number):
    expect(page.locator(".so-far")).to_contain_text(f"Word {number} of")
    expect(page.get_by_role("button", name="I don’t know")).to_be_enabled()


def take_test(page, spellings):
    """From the test's Start button to the child's own marks. Give one spelling for each word of
    the list, in its order. The page needs no voice."""
    page.locator("oy-dictation").get_by_role("button", name="Start").tap()
    for number, spelling in enumerate(spellings, 1):
        at_word(page, number)
        write(page, spelling)
    page.get_by_role("button", name="Show my words").tap()
    expect(page.locator(".own-marks li")).to_have_count(len(spellings))


def sit(ours, pupil, spellings, listed=None, slug="spelling-test"):
    """Stores a test with these spellings, and returns the last view. With too few, the child
    leaves.
    """
    today = ours.school.today()
    match = save_solo(draft_check(ours, slug, pupil, today, Dice(1), (), listed and listed.pk))
    replayed = replay(match)
    game, state, logged, now, left = replayed.game, replayed.state, [], 0, list(spellings)
    while left and state.phase != "over":
        view, now = game.view(state, Viewer("seat", 0)), now + 3000
        if not view.actions:
            given = Tick(now := game.deadline(state))
        elif len(view.actions) == 1:
            given = Play(now, 0, Press(view.cue, view.actions[0].name))
        else:
            typed = left.pop(0)
            given = Play(now, 0, Name(view.cue, typed) if typed else Press(view.cue, "pass"))
        step = game.apply(state, given)
        state = step.state
        logged.append(Logged(len(logged) + 1, given, step.events, pupils=(pupil,)))
    append(LogContext.of(match), logged, game.outcome(state))
    leave_practice(ours.matches.filter(pk=match.pk))
    return game.view(state, Viewer("seat", 0))
