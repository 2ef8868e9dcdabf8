"""Measures how often the word meant is found, on a table of real misspellings.

    uv run python -m tests.tools.meant FILE.tsv

The table's columns are headed misspelling, intended and source. Each source is split in two by a
checksum of the intended word: tune on one half only, so that the other's words stay unseen. No
class list is used. "First" and "in five" are for the ranking that teachers see. "Clear" is how
often one word is far enough ahead to be named as the word meant.

The published figures use two sets of real children's misspellings, and neither is shipped. KidSpell
is by Downs, Pera, Wright, Kennington and Fails, of Boise State University. The Holbrook rows are
from David Holbrook's English for the Rejected (1964), tagged by Roger Mitton.

The ranking's dozen weights and a few sound rules were tuned on KidSpell's tuning half. The lead
that makes a word clear was chosen with both halves in view, so the last column may flatter it.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path
from zlib import crc32

from games.words.dictionary import english, plain
from games.words.meant import clearly_meant, meant_by


def groups(path):
    found = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            spelled, meant = plain(row["misspelling"]), plain(row["intended"])
            half = "held out" if crc32(meant.encode()) % 2 else "tuning"
            for part in ("all", half):
                found[row["source"], part].append((spelled, meant))
    return found


def share(results):
    return f"{sum(results) / len(results):.1%}" if results else "-"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", type=Path)
    print("source\tpart\trows\treal words\tfirst\tin five\tclear\tclear and right")
    for (source, part), rows in sorted(groups(parser.parse_args().table).items()):
        ranked = [(meant_by(spelled), meant) for spelled, meant in rows]
        clear = [(clearly_meant(spelled), meant) for spelled, meant in rows]
        figures = (
            share([spelled in english().accept for spelled, _ in rows]),
            share([words[:1] == [meant] for words, meant in ranked]),
            share([meant in words for words, meant in ranked]),
            share([bool(word) for word, _ in clear]),
            share([word == meant for word, meant in clear if word]),
        )
        print(source, part, len(rows), *figures, sep="\t")


if __name__ == "__main__":
    main()
