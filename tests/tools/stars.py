"""Stars a minute for simulated pupils and random tappers, in every game and check.

    uv run python -m tests.tools.stars [SLUG ...] [--minutes 30] [--mixed] [--variation 2]

Slow and quick children should earn stars at about the same rate, and guessing should earn almost
none. Five kinds of pupil and two tappers, from tests/support/earners.py, play through the real
rules. The weak pupils get 35% wrong, and the slowest takes over three times as long as the
quickest. Those figures are judgements, not measured on children. A tapper makes random moves.

Each pupil plays one of their own kind, and a tapper plays a weak, slow one. With --mixed, a weak,
slow pupil, a middling one, a strong, quick one and a tapper share a table. The gap is how far the
pupil who earns least is below the one who earns most. A tapper does best in `tots --variation 2`,
where most calls are right by luck.
"""

import argparse
from statistics import fmean

from games.registry import CHECKS, PLAYABLE
from tests.support.earners import PUPILS, TAPPERS, Earnings, play_for

MIXED = ("weak, slow", "middling", "strong, quick", "tapper, quick")
EVERYONE = PUPILS | TAPPERS


def earnings_in(slug: str, minutes: int, mixed: bool, variation: int = 0) -> dict[str, Earnings]:
    def play(*players) -> list[Earnings]:
        return play_for(minutes, slug, players, "stars", variation)

    if slug in CHECKS:
        return {name: play(EVERYONE[name])[0] for name in (MIXED if mixed else EVERYONE)}
    if mixed:
        return dict(zip(MIXED, play(*map(EVERYONE.get, MIXED)), strict=True))
    rivals = {name: PUPILS.get(name, PUPILS["weak, slow"]) for name in EVERYONE}
    return {name: play(each, rivals[name])[0] for name, each in EVERYONE.items()}


def gap(rates: dict[str, float]) -> float:
    """How far the pupil who earns least is below the one who earns most."""
    honest = [rate for name, rate in rates.items() if name in PUPILS]
    return 1 - min(honest) / max(honest)


def tappers_share(rates: dict[str, float]) -> float:
    """What the luckier tapper earns, as a share of the pupils' average."""
    honest = fmean(rate for name, rate in rates.items() if name in PUPILS)
    return max(rate for name, rate in rates.items() if name in TAPPERS) / honest


def show(name: str, rates: dict[str, float], more: str = "") -> None:
    figures = (f"{each:14.1f}" for each in rates.values())
    print(
        f"{name:15}", *figures, f"{gap(rates):5.0%} {tappers_share(rates):7.0%}", more, flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("slugs", nargs="*", metavar="SLUG")
    parser.add_argument("--minutes", type=int, default=30)
    parser.add_argument("--variation", type=int, default=0)
    parser.add_argument("--mixed", action="store_true")
    given = parser.parse_args()
    names = MIXED if given.mixed else tuple(EVERYONE)
    print(
        " " * 15, *(f"{each:>14}" for each in names), "  gap  tapper  pupils' right answers unpaid"
    )
    games, right, unpaid = {}, 0, 0
    for slug in given.slugs or PLAYABLE:
        found = earnings_in(slug, given.minutes, given.mixed, given.variation)
        games[slug] = {name: each.a_minute for name, each in found.items()}
        honest = [each for name, each in found.items() if name in PUPILS]
        ours = sum(each.unpaid for each in honest), sum(each.right for each in honest)
        unpaid, right = unpaid + ours[0], right + ours[1]
        show(slug, games[slug], " {} of {}".format(*ours))
    overall = {name: fmean(rates[name] for rates in games.values()) for name in names}
    show("all", overall, f" {unpaid} of {right}")
    for title, measure in (("Widest gap", gap), ("Best for a tapper", tappers_share)):
        worst = max(games, key=lambda slug: measure(games[slug]))
        print(f"{title}: {worst}, {measure(games[worst]):.0%}")


if __name__ == "__main__":
    main()
