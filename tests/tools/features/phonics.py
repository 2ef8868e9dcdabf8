"""The features of a word with no affixes to take off, each as (feature, start, end)."""

import re

from tests.tools.features.align import align

SHORT = {"a AE", "e EH", "i IH", "o AA", "o AO", "u AH", "y IH"}
LONG = {"a EY", "e IY", "i AY", "o OW", "u UW", "u Y+UW", "y AY"}
DIGRAPHS = {"sh", "ch", "tch", "th", "wh", "ph", "ck", "ng", "dg", "kn", "wr", "mb", "gn"}
OTHER_TEAMS = "oo .*|o[iy] .*|o[uw] AW|a[uw] .*|augh .*|ea EH"
ENDINGS = "(?<=..)([ts]ion|[ts]ure|[ct]?ious|ous|[ct]ial)$|(?<=...)([ai]ble|ment|[ae]nce|ity|ive)$"
NO_ENDING = ("comment", "element", "balance", "science", "silence", "sentence")
# Everyday words whose oddness no rule here finds. The odd letters are in capitals.
TRICKY = "thE wAS whAt ARE wERE thERE whERE yOUR pOOR dOOR flOOR frOm Any mAny OUR bOth"
TRICKY += " wAter Only becAUSE bEEn"
_TRICKY = {marked.lower(): marked for marked in TRICKY.split()}


def root_tags(word, phones):
    chunks = align(word, phones)
    if word in _TRICKY:
        odd = [("tricky", *match.span()) for match in re.finditer("[A-Z]+", _TRICKY[word])]
        with_r = [c for c in chunks if c.vowel and "r" in c.letters]
        odd += [("r-controlled", chunk.start, chunk.end) for chunk in with_r]
        plain = (*_consonants(word, chunks), *_blends(chunks))
        return odd + [tag for tag in plain if tag[0] != "tricky"]
    ends = sum(c.vowel for c in chunks) > 1 and word not in NO_ENDING
    ending = re.search(ENDINGS, word) if ends else None
    tags = [*_consonants(word, chunks), *_blends(chunks)]
    for place, chunk in enumerate(chunks):
        if chunk.vowel:
            tags += _vowel(word, chunk, chunks[place + 1 :])
    if ending and not any(c.stressed and c.start >= ending.start() for c in chunks):
        return [*(tag for tag in tags if tag[2] <= ending.start()), ("affixes", *ending.span())]
    return tags


def _consonants(word, chunks):
    for chunk in chunks:
        if chunk.vowel:
            if chunk.letters[1:] == "rr":
                yield "doubling", chunk.start + 1, chunk.end
        elif chunk.odd:
            yield "tricky", chunk.start, chunk.end
        elif chunk.letters in DIGRAPHS and chunk.sound != "NG+G":
            yield "digraphs", chunk.start, chunk.end + word.startswith("dge", chunk.start)
        elif chunk.letters == chunk.letters[0] * 2:
            yield "doubling", chunk.start, chunk.end


def _blends(chunks):
    """Consonants that run together at either end, or that open a syllable inside."""
    runs = [[]]
    for chunk in chunks:
        if chunk.consonant and chunk.letters[0] not in "aeiouy":
            runs[-1].append(chunk)
        elif chunk.sound:
            runs.append([])
    for place, run in enumerate(runs):
        if 0 < place < len(runs) - 1:
            found = re.search("(s?[bcfgp][lr]|s?[dt]r|thr)$", "".join(c.letters for c in run))
            run = [c for c in run if found and c.start >= run[-1].end - len(found[0])]
        if len(run) > 1 and run[-1].end - run[0].start == sum(len(c.letters) for c in run):
            # Leave a digraph's letters out, so that a slip there counts only against digraphs.
            yield from (("blends", c.start, c.end) for c in run if c.letters not in DIGRAPHS)


def _split_e(after):
    """The silent e that follows one consonant, or those of taste and change."""
    for count in (1, 2):
        between, e = after[:count], after[count : count + 1]
        letters = "".join(chunk.letters for chunk in between)
        closed = re.fullmatch("[^aeiouxw]|th|ch" if count == 1 else "st|ng", letters)
        if closed and e and e[0].letters == "e" and not e[0].sound:
            return e[0]
    return None


def _vowel(word, chunk, after):
    span, spelling = (chunk.start, chunk.end), f"{chunk.letters} {chunk.sound}"
    before, rest = word[: chunk.start], word[chunk.end :]
    if chunk.odd:
        return [("tricky", *span), *[("r-controlled", *span)] * ("r" in chunk.letters)]
    if "r" in chunk.letters:
        if chunk.letters in ("r", "re") and before.endswith("i"):
            return []
        silent = bool(after) and after[0].letters == "e" and not after[0].sound
        if not chunk.stressed and after and after[0].vowel and after[0].stressed:
            return []  # arrive, gorilla
        # In carry and very, the r opens the next syllable.
        if after and after[0].vowel and spelling in ("arr EH+R", "er EH+R", "ir IH+R"):
            return [("short-vowels", chunk.start, chunk.start + 1)]
        return [("r-controlled", chunk.start, chunk.end + silent)]
    if len(chunk.letters) > 1:
        if spelling == "ou AH":
            return [("tricky", *span)]
        if re.fullmatch(OTHER_TEAMS, spelling):
            return [("other-vowels", *span)]
        return [] if chunk.letters == "le" else [("vowel-teams", *span)]
    e = _split_e(after)
    if spelling in LONG:
        if spelling == "i AY" and after and after[0].letters == "re":
            return [("silent-e", *span), ("silent-e", chunk.end + 1, chunk.end + 2)]
        if e and (chunk.stressed or e.end == len(word)):
            return [("silent-e", *span), ("silent-e", e.start, e.end)]
        closed = re.match("(ld|nd|st|lt|ll)$", rest) and chunk.letters in "io"
        return [("other-vowels", *span)] if closed else []
    if not chunk.stressed:
        return []
    if e and e.end == len(word) and e.start == chunk.end + 1:
        return [("tricky", *span), ("tricky", e.start, e.end)]
    if spelling in SHORT:
        return [("short-vowels", *span)]
    if spelling in ("a AO", "a AA", "u UH"):
        return [("other-vowels", *span)]
    if spelling in ("o AH", "a AH", "e IH", "i IY"):
        return [("tricky", *span)]
    return []
