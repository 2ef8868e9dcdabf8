"""The skills that reports can name."""

from dataclasses import dataclass

from games.options import gettext_noop as _

TABLES = range(2, 13)


@dataclass(frozen=True)
class Skill:
    key: str
    subject: str
    name: str
    example: str
    tip: str
    """A teaching suggestion, shown beside the skill when it is weak."""
    game: str
    """The slug of a game that practises it with real cards."""
    uk_name: str = ""
    number: int = 0
    """For the `%(number)s` in its name."""
    within: tuple[str, ...] = ()
    """The keys of wider skills that contain the same facts. A report never names both."""


def _sums(key: str, name: str, example: str, tip: str, game: str = "slap-match") -> Skill:
    return Skill(key, "arithmetic", name, example, tip, game)


def _bonds(whole: int, example: str, tip: str, *within: str) -> Skill:
    name = _("Number bonds to %(number)s")
    return Skill(
        f"bonds-{whole}", "arithmetic", name, example, tip, "number-panic", "", whole, within
    )


def _words(key: str, name: str, example: str, tip: str, uk_name: str = "") -> Skill:
    return Skill(key, "spelling", name, example, tip, "slapspell", uk_name)


_ALL = (
    _sums(
        "comparing",
        _("Comparing numbers"),
        "4 < 7",
        _("Line up two rows of counters, and see which runs out first."),
        "tots",
    ),
    _sums(
        "adding-to-ten",
        _("Adding within ten"),
        "3 + 5",
        _("Start from the larger number and count on, with a ten frame."),
    ),
    _sums(
        "subtracting-to-ten",
        _("Subtracting within ten"),
        "9 − 4",
        _("Hide part of a set, and ask how many are hidden."),
    ),
    _bonds(
        10,
        "6 + 4, 10 − 3",
        _("Fill part of a ten frame, and ask how many spaces are empty."),
        "adding-to-ten",
        "subtracting-to-ten",
    ),
    Skill(
        "doubles",
        "arithmetic",
        _("Doubles"),
        "4 + 4, 7 + 7",
        _("Make two equal rows of counters, and count them in twos."),
        "slap-match",
        within=("adding-to-ten", "crossing-ten", "teens", "past-twenty"),
    ),
    _sums(
        "crossing-ten",
        _("Crossing ten"),
        "8 + 5, 13 − 5",
        _("Stop at ten on the way: 8 + 5 is 8 + 2, and 3 more."),
    ),
    _sums(
        "teens",
        _("Adding and subtracting in the teens"),
        "12 + 4, 17 − 3",
        _("Set the ten aside, and work with the ones."),
    ),
    _bonds(20, "16 + 4, 20 − 7", _("Start from a bond to 10: 6 + 4, and so 16 + 4."), "teens"),
    _sums(
        "past-twenty",
        _("Adding past twenty"),
        "14 + 9",
        _("Split the numbers into tens and ones."),
        "high-five",
    ),
    *(
        Skill(
            f"times-{number}",
            "arithmetic",
            _("The %(number)s times table"),
            f"{number} × 4, {number} × 9",
            _("Build the missed facts from known ones: five of them, and one or two more."),
            "number-panic",
            number=number,
        )
        for number in TABLES
    ),
    *(
        Skill(
            f"divide-{number}",
            "arithmetic",
            _("Dividing by %(number)s"),
            f"{number * 4} ÷ {number}, {number * 9} ÷ {number}",
            _("Count up in that table to the number, and see how many steps it took."),
            "number-line",
            number=number,
            within=("dividing", f"times-{number}"),
        )
        for number in TABLES
    ),
    _sums(
        "dividing",
        _("Dividing"),
        "12 ÷ 3",
        _("Ask it as a missing number: 3 times what is 12?"),
        "number-line",
    ),
    _words(
        "short-vowels",
        _("Short vowels"),
        "pin, pen, pan",
        _("Change one vowel at a time, and say each word slowly."),
        _("Short vowel sounds"),
    ),
    _words(
        "digraphs",
        _("Digraphs"),
        "ship, chat, thin",
        _("Put both letters in one sound box."),
        _("Consonant digraphs"),
    ),
    _words(
        "blends",
        _("Blends"),
        "stop, hand, frog",
        _("Tap a finger for each sound before writing."),
        _("Adjacent consonants"),
    ),
    _words(
        "silent-e",
        _("Silent e"),
        "cake, hope, time",
        _("Sort pairs such as hop and hope by their vowel sound."),
        _("Split digraphs"),
    ),
    _words(
        "vowel-teams",
        _("Vowel teams"),
        "rain, boat, feet",
        _("Sort words with one sound by how it is spelled."),
        _("Vowel digraphs"),
    ),
    _words(
        "r-controlled",
        _("R-controlled vowels"),
        "car, bird, fork",
        _("Collect er, ir and ur words in three columns."),
        _("Vowels with r"),
    ),
    _words(
        "other-vowels",
        _("Other vowels"),
        "coin, cloud, saw",
        _("Compare the middle of a word with its end: coin and boy."),
        _("Other vowel sounds"),
    ),
    _words(
        "doubling",
        _("Double letters"),
        "hopping, rabbit",
        _("Listen for the short vowel before the doubled letter."),
    ),
    _words(
        "dropping-e",
        _("Dropping the e"),
        "making, hoped",
        _("Write the base word first, then cross out its e."),
    ),
    _words(
        "y-to-i",
        _("Changing y to i"),
        "cried, happier",
        _("Write the base word first, and look at the letter before its y."),
    ),
    _words(
        "affixes",
        _("Endings and affixes"),
        "jumped, unkind",
        _("Build the word from cards for its parts."),
        _("Prefixes and suffixes"),
    ),
    _words(
        "tricky",
        _("Tricky words"),
        "said, was, people",
        _("Mark the one part that must be learned by heart."),
        _("Common exception words"),
    ),
    Skill(
        "alphabet",
        "alphabet",
        _("Alphabet order"),
        "k, l, m",
        _("Start the alphabet from a letter in the middle."),
        "yo-yo",
    ),
)

SKILLS = {skill.key: skill for skill in _ALL}
