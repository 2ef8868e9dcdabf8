"""Compares what the tablets were told with the log, and the log with everything stored from it."""

from collections import Counter


def audit(tablets):
    """Every count should be zero, except those that say how much was checked."""
    from competitions.matches.models import Entry, Match

    wrong = ("lost", "doubled", "refused_but_counted", "unanswered", "names_refused")
    found = Counter(dict.fromkeys((*wrong, "acknowledged", "acknowledged_in_protocol_1"), 0))
    places = {}
    keyed = Entry.objects.filter(client_key__regex=r"^[0-9]+:")
    for key, *place in keyed.values_list("client_key", "match", "seq"):
        places.setdefault(key.split(":")[1], []).append(place)
    for tablet in tablets:
        for key, (_sent, match) in tablet.sent.items():
            answer, logged = tablet.answers.get(key, [None])[0], places.get(key, [])
            found["doubled"] += len(logged) > 1
            if answer is None:
                found["unanswered"] += 1
            elif match is None:
                found["names_refused"] += not answer.accepts
            elif answer.accepts:
                found["acknowledged"] += 1
                found["acknowledged_in_protocol_1"] += tablet.protocol == 1
                # An `ack` names the move's place in the log. A view names the last place it shows.
                first = answer.seq if answer.type == "ack" else 1
                found["lost"] += not any(m == match and first <= n <= answer.seq for m, n in logged)
            else:
                found["refused_but_counted"] += bool(logged)
    matches = list(Match.objects.all())
    return dict(found) | {
        "matches": len(matches),
        "unfinished": sum(each.status != "finished" for each in matches),
        "replayed_wrong": sum(not replays(each) for each in matches if each.status == "finished"),
    }


def replays(match):
    """Whether the log replays to the stored places and scores, with each answer stored once."""
    from competitions.matches.log import replay
    from competitions.matches.models import Attempt, Result

    again = replay(match)
    if not (outcome := again and again.game.outcome(again.state)):
        return False
    seats = enumerate(zip(outcome.places, outcome.scores, strict=True))
    placed = [(seat, place, score) for seat, (place, score) in seats if place]
    results = Result.objects.filter(seat__match=match).values_list("seat__index", "place", "score")
    log = list(match.entries.order_by("seq").values_list("seq", "events"))
    answers = [
        (seq, event["seat"], event["correct"])
        for seq, events in log
        for event in events
        if event["kind"] == "attempt"
    ]
    kept = Attempt.objects.filter(seat__match=match, lead=True)
    return (
        sorted(results) == (placed if len(placed) > 1 else [])
        and [seq for seq, _events in log] == list(range(1, len(log) + 1))
        and sorted(kept.values_list("seq", "seat__index", "correct")) == sorted(answers)
    )
