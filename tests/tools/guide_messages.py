"""Keeps the guide's Spanish, in oyclass/locale/es/LC_MESSAGES/guide.po.

uv run python -m tests.tools.guide_messages missing [PAGE ...] > english.txt
uv run python -m tests.tools.guide_messages load english.txt spanish.txt
uv run python -m tests.tools.guide_messages tidy

`missing` numbers each passage that has no translation, or a faulty one. PAGE is `teachers`,
`office` or one page, such as `teachers/start`. Lines that start with # are hints: the screens'
Spanish for the bold labels, and what a passage said before it was edited.

`load` takes that file and one with the same numbers before the Spanish. It refuses a line whose
links, code or labels are wrong, and keeps the rest.

`tidy` compiles the catalogue and counts what is missing. Once nothing is, it drops the
translations of passages that have gone. Until then they are kept for the hints, and never shown.
"""

import argparse
import difflib
import os
import re
import sys
from functools import cache
from pathlib import Path

import polib

from competitions.guide import files
from competitions.guide.rendering import MARKDOWN, passages
from tests.tools.messages import SOURCES, catalogue

CATALOGUE = catalogue("es", "guide")
PLACEHOLDER = r"%\(\w+\)[sd]"


def english(*starts):
    """Each passage of the pages whose names start so, once, with the first page that has it."""
    found = {}
    for page in files.PAGES:
        if page.startswith(starts or ""):
            for passage in passages(files.markdown_of(page)):
                found.setdefault(passage, page)
    return found


def spanish():
    return {each.msgid: each.msgstr for each in polib.pofile(CATALOGUE).translated_entries()}


def _curled(text):
    return text.replace("'", "’")


def _wordings(locale, domain):
    entries = polib.pofile(catalogue(locale, domain)).translated_entries()
    return {(e.msgctxt, e.msgid): list(e.msgstr_plural.values()) or [e.msgstr] for e in entries}


@cache
def screens(locale):
    """For each text on the British screens, the texts that stand in its place in this locale."""
    found = {}
    for domain in SOURCES:
        british, theirs = _wordings("en_GB", domain), _wordings(locale, domain)
        for entry in polib.pofile(catalogue("es", domain)):
            key, source = (entry.msgctxt, entry.msgid), [entry.msgid, entry.msgid_plural]
            for ours, text in zip(british.get(key, source), theirs.get(key, source), strict=False):
                if ours:
                    found.setdefault(_curled(ours), set()).add(_curled(text))
    return found


def on_screen(label, locale):
    """What a British label reads as in this locale. Empty if it is not a whole message."""
    if label in screens(locale):
        return screens(locale)[label]
    # "Add 15 seconds" is the message "Add %(seconds)s seconds".
    number = re.search(r"\d+", label)
    return {
        re.sub(PLACEHOLDER, number[0], text)
        for message, texts in screens(locale).items()
        if number and re.sub(PLACEHOLDER, number[0], message) == label
        for text in texts
    }


def labels(passage):
    return [_curled(each) for each in re.findall(r"\*\*(.+?)\*\*", passage)]


def _fixed_parts(passage):
    """What a translation must leave as it is: code, addresses, and the number of bold labels."""
    tokens = MARKDOWN.parseInline(passage)[0].children
    code = [f"`{each.content}`" for each in tokens if each.type == "code_inline"]
    addresses = [each.attrs[key] for each in tokens for key in ("href", "src") if key in each.attrs]
    return sorted(code + addresses + ["**" for each in tokens if each.type == "strong_open"])


def faults(passage, translation):
    found = []
    if _fixed_parts(passage) != _fixed_parts(translation):
        found.append(f"it needs just these links, code and bold labels: {_fixed_parts(passage)}")
    for label in labels(passage):
        wanted = on_screen(label, "es")
        if wanted and wanted.isdisjoint(labels(translation)):
            found.append(f"on the screen, **{label}** is {_either(wanted)}")
    return found


def _either(texts):
    return " or ".join(f"**{each}**" for each in sorted(texts))


def missing(*starts):
    done = spanish()
    return {
        passage: page
        for passage, page in english(*starts).items()
        if passage not in done or faults(passage, done[passage])
    }


def numbered_lines(*starts):
    done, current, last_page = spanish(), english(), None
    outdated = [each for each in done if each not in current]
    for number, (passage, page) in enumerate(missing(*starts).items(), 1):
        if page != last_page:
            yield f"# {page}.md"
        last_page = page
        yield f"{number} {passage}"
        known = ((label, on_screen(label, "es")) for label in labels(passage))
        if hints := [f"{label} = {_either(texts)}" for label, texts in known if texts]:
            yield f"# {'; '.join(hints)}"
        for old in (
            [passage] if passage in done else difflib.get_close_matches(passage, outdated, 1)
        ):
            yield f"# before: {done[old]}"


def _read_numbered(text):
    found = {}
    for line in text.splitlines():
        if line.strip() and not line.startswith("#"):
            number, _, words = line.strip().partition(" ")
            if not number.isdecimal() or not words or number in found:
                sys.exit(f"Each line needs a number of its own, a space and its text: {line}")
            found[number] = words.strip()
    return found


def load(english_text, spanish_text):
    """Stores the sound translations, and returns a line for each fault in the others."""
    originals, done, refused = _read_numbered(english_text), spanish(), []
    for number, translation in _read_numbered(spanish_text).items():
        passage = originals.get(number)
        wrong = faults(passage, translation) if passage else ["the English has no such line"]
        refused += [f"{number}: {each}" for each in wrong]
        if not wrong:
            done[passage] = translation
    _save(done)
    return refused


def tidy():
    done, left = spanish(), missing()
    _save(done if left else {each: done[each] for each in english()})
    if left:
        print(f"es/guide: {len(left)} passages lack Spanish. See tests.tools.guide_messages.")


def _save(translations):
    entries = polib.pofile(CATALOGUE, wrapwidth=0)
    entries[:] = [polib.POEntry(msgid=k, msgstr=v) for k, v in sorted(translations.items())]
    entries.save()
    entries.save_as_mofile(CATALOGUE.with_suffix(".mo"))


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("missing").add_argument("pages", nargs="*")
    commands.add_parser("load").add_argument("files", nargs=2, type=Path)
    commands.add_parser("tidy")
    asked = parser.parse_args()
    if asked.command == "missing":
        if unknown := [each for each in asked.pages if not english(each)]:
            parser.error(f"the guide has no page {unknown[0]}")
        print(*numbered_lines(*asked.pages), sep="\n")
    elif asked.command == "load":
        refused = load(*(each.read_text("utf-8") for each in asked.files))
        tidy()
        sys.exit("\n".join(refused) or None)
    else:
        tidy()


if __name__ == "__main__":
    main()
