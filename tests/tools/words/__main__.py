"""Builds the shipped word lists from Kevin Atkinson's SCOWL and the lists in this folder.

    uv run python -m tests.tools.words

It needs Debian's `scowl` package, and writes these to games/words/data, with SCOWL's notice:

- accept: the words that count when a child spells them. SCOWL up to size 60, US and UK.
- suggest: every word that oyclass may offer a child, with its grade. It is known.txt, inflected.
- meant: candidates for the word that a child meant. It has adult words, so only teachers see it.
- names: places, people, days and months.
- either-case: words that are also names.
- blocked: blocked.txt.

Accents are dropped. Two-letter words, contractions, hyphenated words and a few newer words are
chosen one by one, in extra.txt.

The suggest and blocked lists are model-reviewed: a language model read the whole suggest list, and
the stem of every accepted word and name. No teacher has checked them, and the grades are a
judgement. A game in progress cannot carry on with changed lists. Afterwards, run
tests.tools.features and tests.tools.game_logs.
"""

import re
import shutil
import sys
import unicodedata
from pathlib import Path

from games.words.dictionary import GRADES
from tests.support.server import ROOT
from tests.tools.words.forms import inflections

SCOWL = Path("/usr/share/dict/scowl")
LICENCE = Path("/usr/share/doc/scowl/copyright")
HERE = Path(__file__).parent
OUT = ROOT / "games/words/data"
REGIONS = {
    "us": ("english", "american", "variant_1"),
    "uk": ("english", "british", "british_z", "british_variant_1"),
}
ACCEPT_SIZE, MEANT_SIZE, NAME_SIZE = 60, 35, 50


def scowl(region, kind, largest, pattern):
    """Each word, without its accents, and the smallest of SCOWL's sizes that has it."""
    sizes = {}
    for size in range(largest, 0, -5):
        for name in REGIONS[region]:
            path = SCOWL / f"{name}-{kind}.{size}"
            text = unicodedata.normalize("NFKD", path.read_text("utf-8")) if path.exists() else ""
            words = text.encode("ascii", "ignore").decode().split()
            sizes |= {word.lower(): size for word in words if re.fullmatch(pattern, word)}
    return sizes


def sections(name):
    """The words of a list in this folder, by the [heading] that they are under."""
    found, heading = {}, ""
    for line in (HERE / name).read_text("utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif not line.startswith("#"):
            found.setdefault(heading, []).extend(line.split())
    return found


def graded(accepted):
    grades = {}
    for heading, stems in sections("known.txt").items():
        for stem in stems:
            grade, kind = heading.split()
            if stem not in accepted:
                sys.exit(f"known.txt has {stem!r}, which is not on the accept list")
            # Kindergarten knows plurals, and meets the other endings a year later.
            later = max(grade, "1", key=GRADES.index)
            forms = {
                f: grade if f.endswith("s") else later for f in inflections(stem, kind, accepted)
            }
            for word, each in (forms | {stem: grade}).items():
                grades[word] = min(grades.get(word, each), each, key=GRADES.index)
    return grades


def write(name, tags):
    lines = (f"{word} {tag}".strip() + "\n" for word, tag in sorted(tags.items()))
    (OUT / f"{name}.txt").write_text("".join(lines), "utf-8", newline="\n")
    print(f"{name}: {len(tags)}")


def main():
    if not SCOWL.is_dir():
        sys.exit("SCOWL is not installed. On Debian: apt install scowl")
    extra, blocked = sections("extra.txt"), set(sections("blocked.txt")[""])
    ours = [*extra["two letters"], *extra["added"], *extra["marks"]]
    unwanted = blocked | set(extra["dropped"])
    us, uk = (
        {
            word: size
            for word, size in (
                dict.fromkeys(ours, MEANT_SIZE) | scowl(region, "words", ACCEPT_SIZE, "[a-z]{2,}")
            ).items()
            if word not in unwanted and (len(word) > 2 or word in ours)
        }
        for region in REGIONS
    )
    sizes = uk | us
    grades = graded(sizes)
    grades |= {word: "2" for word in extra["marks"] if "'" in word and not word.endswith("d've")}
    names = {
        name for region in REGIONS for name in scowl(region, "upper", NAME_SIZE, "[A-Z][a-z]{2,}")
    }

    OUT.mkdir(exist_ok=True)
    write("accept", {w: "us" if w not in uk else "uk" if w not in us else "" for w in sizes})
    write(
        "meant", {w: min(s, MEANT_SIZE) for w, s in sizes.items() if s <= MEANT_SIZE or w in grades}
    )
    write("suggest", grades)
    write("names", dict.fromkeys(names - sizes.keys() - unwanted, ""))
    write("either-case", dict.fromkeys(names & sizes.keys(), ""))
    write("blocked", dict.fromkeys(blocked, ""))
    shutil.copyfile(LICENCE, OUT / "SCOWL-COPYRIGHT")


if __name__ == "__main__":
    main()
