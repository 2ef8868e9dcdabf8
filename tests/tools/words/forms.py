"""A word's regular inflections. Only those that the dictionary has are kept."""

import re


def inflections(stem, kind, accepted):
    endings = {
        "plain": (),
        "noun": ("s",),
        "verb": ("s", "ed", "ing"),
        "irregular": ("s", "ing"),
        "adjective": ("er", "est"),
    }
    return [form for end in endings[kind] for form in _spellings(stem, end) if form in accepted]


def _spellings(stem, ending):
    if re.search("[^aeiou]y$", stem) and ending != "ing":
        return [stem[:-1] + ("ies" if ending == "s" else "i" + ending)]
    if ending == "s":
        if stem.endswith("o"):
            return [stem + ("es" if stem in ("potato", "tomato", "hero", "echo") else "s")]
        return [stem + "es", stem + "zes"] if re.search("(s|x|z|ch|sh)$", stem) else [stem + "s"]
    if stem.endswith("ie") and ending == "ing":
        return [stem[:-2] + "ying"]
    if re.search("[eoy]e$", stem) and ending == "ing":
        return [stem + ending]
    if stem.endswith("e"):
        return [stem[:-1] + ending]
    doubled = stem + stem[-1] + ending
    if re.fullmatch("[^aeiou]*(qu)?[aeiou][^aeiouwxy]", stem):
        return [doubled]
    # With more syllables it depends on the stress and the country: visited, admitted, travelled.
    return [stem + ending, doubled] if re.search("[aeiou][^aeiouwxy]$", stem) else [stem + ending]
