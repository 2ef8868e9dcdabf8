"""Takes a word apart into a stem and an affix, where the sounds agree, and tags each part."""

import re

from tests.tools.features.align import bare
from tests.tools.features.phonics import root_tags

SUFFIXES = ("ing", "ness", "less", "ment", "able", "ful", "est", "ish", "ous", "ly", "ed", "er")
SUFFIXES += ("en", "s", "es", "y")
PREFIXES = ("under", "over", "dis", "mis", "non", "pre", "un", "re", "im", "in")
# Words that look like a shorter word with an affix, but are not.
WHOLE = """
as is his has was this yes its us news does goods only early ugly silly belly jelly bully rally
holy holly lily need seed feed weed reed bed shed sled wicked morning evening ceiling pudding
herring during dinner summer ladder matter manner upper supper slipper offer under after ever
never sweater shoulder liver tower drawer brother mother father rubber pitcher banner copper
litter bitter hunger proper super army pony party tiny pretty happy penny puppy bunny body busy
baby lady heavy tidy ready empty many kitten mitten listen chicken oven even linen often
garden siren finish polish punish vanish radish unless business moment comment pigment
capable relay been seen raven rubbish pretend republic inner supply evenings
"""
_WHOLE = set(WHOLE.split())
# How a stem's last sounds may change before an ending: rattling, tiring, paths, driven.
JOINED = (
    ("I L$", "L"),
    ("AY ER$", "AY R"),
    ("AY R$", "AY ER"),
    ("TH$", "DH"),
    ("R AY (?=[VZ]$)", "R I "),
)


def _loosely(phones):
    return [re.sub("AH|IH|IY", "I", sound).replace("AO", "AA") for sound in bare(phones)]


def _begins(phones, said):
    """Whether a word starts as a stem is said, or as it is said before an ending."""
    stem = " ".join(_loosely(said))
    ways = [stem, *(re.sub(alone, joined, stem) for alone, joined in JOINED)]
    return any(" ".join(_loosely(phones)).startswith(way + " ") for way in ways)


def _stems(base, suffix):
    """Each stem that the ending could have been added to, and the change that it made."""
    if base.endswith("i"):
        yield base[:-1] + "y", "y-to-i"
    if suffix[0] not in "aeiouy":
        yield base, ""
        return
    if suffix == "es":
        if re.search("([sxzo]|[cs]h)$", base):
            yield base, ""
        return
    if not re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", base) or len(base) == 2:
        yield base, ""
    # The e of agree and tie is half of a vowel, and stays in agreed and tied.
    yield base + "e", "" if base.endswith(tuple("aeioy")) else "dropping-e"
    if re.search(r"[aeiou]([^aeiou])\1$", base):
        yield base[:-1], "doubling"


class Tagger:
    def __init__(self, spoken, sizes):
        """Each word's pronunciations, the likeliest first, and SCOWL's size for each word."""
        self.spoken, self.sizes = spoken, sizes

    def tags(self, word, phones):
        if found := self.suffixed(word, phones):
            return self._with_suffix(word, *found)
        for prefix in PREFIXES:
            if word.startswith(prefix) and (said := self._unprefixed(word, prefix, phones)):
                size = len(prefix)
                moved = [(f, a + size, b + size) for f, a, b in self.tags(word[size:], said)]
                return [("affixes", 0, size), *moved]
        return root_tags(word, phones)

    def suffixed(self, word, phones):
        """The stem, its sounds, the ending and the change, if the word is so made."""
        for suffix in SUFFIXES:
            base = word.removesuffix(suffix)
            if base == word or word in _WHOLE or not self._takes(word, base, suffix):
                continue
            ways = [
                (stem, said, suffix, change)
                for stem, change in _stems(base, suffix)
                if len(stem) > 2 or (stem in ("go", "do", "be") and suffix in ("ing", "es"))
                for said in self.spoken.get(stem, ())
                if _begins(phones, said)
            ]
            if ways:
                return min(ways, key=lambda way: (self._is_plural(way[0]), self.sizes[way[0]]))
        if word.endswith("ies") and word[:-3] + "y" in self.spoken:
            return word[:-3] + "y", self.spoken[word[:-3] + "y"][0], "es", "y-to-i"
        return None

    def _is_plural(self, stem):
        """Teasing comes from tease, and not from teas."""
        return stem.endswith("s") and not stem.endswith("ss") and stem[:-1] in self.spoken

    def _takes(self, word, base, suffix):
        """Whether related words confirm the ending: "cornered" shows that corner is not corn-er."""
        known = self.sizes
        match suffix:
            case "s":
                y_to_i = base.endswith("ie") and known.get(base[:-2] + "y", 99) < known.get(base, 0)
                return not (base.endswith("s") or y_to_i)
            case "er":
                related = base + "ing" in known or base + "est" in known or base.endswith("i")
                return related and word + "ed" not in known
            case "est":
                return base + "er" in known and word + "s" not in known
            case "y":
                return base + "ier" in known
        return True

    def _unprefixed(self, word, prefix, phones):
        stem = word.removeprefix(prefix)
        if word in _WHOLE or len(stem) < (6 if prefix in ("im", "in") else 2 + (prefix != "un")):
            return None
        for said in self.spoken.get(stem, ()) if self.sizes.get(stem, 99) <= 20 else ():
            ending = phones[-len(said) :]
            stressed = any(phone[-1] in "12" for phone in ending)
            if stressed and len(phones) > len(said) + 1 and _loosely(said) == _loosely(ending):
                return said
        return None

    def _with_suffix(self, word, stem, said, suffix, change):
        joint, tags = len(word) - len(suffix), self.tags(stem, said)
        if change == "dropping-e":
            # With the e dropped, the stem's last vowel is no longer tagged silent-e.
            halves = [f for f, start, _ in tags if start == joint and f == "silent-e"]
            last = max((a for f, a, _ in tags if f in halves and a < joint), default=None)
            tags = [(f, a, min(b, joint)) for f, a, b in tags if a < joint and a != last]
            tags.append((change, joint, joint))
        elif change == "doubling":
            tags.append((change, joint - 2, joint))
        elif change == "y-to-i":
            joint += suffix == "es"
            tags.append((change, len(stem) - 1, joint))
        if suffix == "er":
            tags.append(("r-controlled", joint, len(word)))
        return [*tags, ("affixes", joint, len(word))]
