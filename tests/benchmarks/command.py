"""What the benchmarks' command lines share."""

import argparse
import json
import resource
import sys
from statistics import median

import uvloop


def arguments(description, tablets=1000, seconds=30):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--tablets", type=within(4, 4000), default=tablets)
    parser.add_argument("--seconds", type=within(1, 1800), default=seconds)
    parser.add_argument("--json", action="store_true")
    return parser


def within(low, high):
    def number(text):
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number


def run(load):
    """Runs a coroutine on uvloop, after raising the limit on open files for its sockets."""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_240), hard))
    return uvloop.run(load)


def alternate(ways, rounds, compared):
    """Measures two ways in turn, since a machine's speed drifts. Each run is shown as it ends.

    A ratio is the first way's figure over the second's, in the median round.
    """
    runs = {name: [] for name in ways}
    for _ in range(rounds):
        for name, measure in ways.items():
            runs[name].append(figures := measure())
            print(name, json.dumps(figures), file=sys.stderr)
    pairs = list(zip(*runs.values(), strict=True))
    ratios = {key: [round(a[key] / b[key], 2) for a, b in pairs] for key in compared}
    medians = {f"{key}_ratio": round(median(each), 2) for key, each in ratios.items()}
    return {"runs": runs, "ratios_by_round": ratios} | medians


def report(figures, as_json):
    lines = (f"{name:<27} {value}" for name, value in figures.items())
    print(json.dumps(figures) if as_json else "\n".join(lines))
