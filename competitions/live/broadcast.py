"""Sending the lesson frame to each screen, and deciding which matches it watches and as whom."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from time import perf_counter
from typing import cast

from competitions.live.differences import changes
from competitions.live.frames import Frame, Frames
from competitions.live.protocol import Browse, Look
from competitions.live.register import Register
from competitions.live.screen import Screen
from competitions.live.snapshot import Snapshot
from competitions.live.stuck import stuck_list
from games.stuck.watch import Stuck
from games.views import Message, Viewer

Audiences = dict[int, list[tuple[Screen, Viewer]]]
"""By match id, the screens that watch it, each with its `Viewer`."""

TURN_SECONDS = 0.002
"""While sending to many screens, yield to the event loop this often, so that moves go on."""

_viewer = cache(Viewer)


async def show_lesson(
    lesson: Snapshot,
    screens: Iterable[Screen],
    online: Collection[int],
    stuck: Mapping[int, Sequence[Stuck]],
    show: Frame | None = None,
) -> Audiences:
    """Brings each screen up to date. One that has seen this snapshot costs next to nothing."""
    frames, screens = Frames(lesson, online, show), list(screens)
    offline = lesson.tablets.keys() - online
    moving = []
    turn_ends = perf_counter() + TURN_SECONDS
    for screen in screens:
        besides: object = show if screen.role == "projector" else None
        if screen.role == "teacher":
            besides = (offline, dict(stuck), screen.watching)
        seen = cast("Snapshot | None", screen.shown.get("snapshot"))
        if seen is lesson and screen.shown.get("besides") == besides:
            continue
        if seen and screen.device and _changes_seat(screen.device, seen, lesson):
            moving.append(screen)
            continue
        screen.shown["besides"] = besides
        await _show(frames, screen, stuck)
        if perf_counter() > turn_ends:
            await asyncio.sleep(0)
            turn_ends = perf_counter() + TURN_SECONDS
    # Screens that change seat go last, with no yield after them. Tables use the old audiences until
    # this returns, and could otherwise send a view of the old seat after the frame with the new
    # one.
    for screen in moving:
        await _show(frames, screen, stuck)
    return _audiences(frames, screens)


async def look(lesson: Snapshot, screen: Screen, request: Look) -> Message | None:
    """Handles `browse` or `watch`, and returns any refusal.

    A tablet is sent the class's names at once. A teacher's tables wait for `show_lesson`.
    """
    if screen.version < 2:
        return Message("refused.not-allowed")
    if not isinstance(request, Browse):
        screen.watching = request.matches
    elif request.group is None or request.group in Register.of(lesson).classes:
        screen.group = request.group
        await _show(Frames(lesson), screen, {})
    else:
        return Message("refused.not-in-class")
    return None


def _changes_seat(device: int, before: Snapshot, after: Snapshot) -> bool:
    """Whether the tablet has moved to another seat in the same match."""
    old_match, old_seat = before.seats.get(device, (None, None))
    new_match, new_seat = after.seats.get(device, (None, None))
    return old_match == new_match and old_seat != new_seat


async def _show(frames: Frames, screen: Screen, stuck: Mapping[int, Sequence[Stuck]]) -> None:
    before = cast("Frame | None", screen.shown.get("lesson"))
    if before and screen.device in frames.lesson.tablets and not before["ours"]:
        # The tablet has just picked its first names, so it needs no more news of others joining.
        screen.group = None
    frame = _frame(frames, screen, stuck)
    screen.shown["snapshot"], screen.shown["lesson"] = frames.lesson, frame
    if before and screen.version >= 2:
        if changed := changes(before, frame):
            await screen.send(changed)
    elif frame != before:
        await screen.send(frame)


def _frame(frames: Frames, screen: Screen, stuck: Mapping[int, Sequence[Stuck]]) -> Frame:
    """A screen's frames always have the same keys, since `changes` cannot take one away."""
    first_protocol = screen.version < 2
    if screen.device and first_protocol:
        return frames.tablet_with_roster(screen.device)
    if screen.device:
        return frames.tablet(screen.device, screen.group)
    if screen.role == "projector":
        if first_protocol:
            return frames.projector
        frame = frames.hall_projector if frames.is_hall else frames.projector | {"hall": None}
        return frame | {"show": frames.show}
    frame = frames.teacher | {"stuck": stuck_list(frames.lesson, stuck, screen.supply)}
    if first_protocol:
        return frame
    return frame | {
        "classes": frames.classes if frames.is_hall else None,
        "watching": screen.watching,
    }


def _audiences(frames: Frames, screens: Iterable[Screen]) -> Audiences:
    audiences: Audiences = {}
    for screen in screens:
        watched, viewer = _watched_by(frames, screen)
        for match_id in watched:
            audiences.setdefault(match_id, []).append((screen, viewer))
        if screen.shown.get("watched") != watched:
            screen.shown["watched"] = watched
            # Forget the views of matches that it has left, so they are sent again if it returns.
            for subject in {each for each in screen.shown if isinstance(each, int)} - {*watched}:
                del screen.shown[subject]
    return audiences


def _watched_by(frames: Frames, screen: Screen) -> tuple[list[int], Viewer]:
    """The one place that decides which matches a screen watches, and as whom."""
    lesson = frames.lesson
    if screen.role == "tablet":
        if screen.device not in lesson.seats:
            return [], _viewer("public")
        match_id, seat = lesson.seats[screen.device]
        return [match_id], _viewer("seat", seat, lesson.standings)
    in_hall = frames.is_hall and screen.version >= 2
    watched = [pk for pk in frames.tables if not in_hall or pk in screen.watching]
    if screen.role == "teacher":
        return watched, _viewer("teacher")
    return watched, _viewer("public", None, lesson.standings, len(frames.tables) > 1)
