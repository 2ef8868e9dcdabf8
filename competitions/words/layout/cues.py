"""What headings, sentences and sounds look like, in English and in Spanish.

Any of these terms can be a spelling too, so one counts only with a number, a partner or a capital.
"""

import re

_COUNTED = (
    "weeks?|wk|terms?|units?|years?|yr|grade|group|set|level|lessons?|lists?|stage|step|phase|"
    "module|theme|chapter|quarter|page|room|class|sort|part|day|test|spellings?|words?|"
    "autumn|fall|spring|summer|winter|semana|unidad|lección|lista|grado|tema|trimestre"
)
_KINDS = (
    "spelling|challenge|bonus|extra|extension|review|revision|tricky|sight|heart|red|key|topic|"
    "basic|core|pattern|star|super|focus|target|vocabulary|vocab|new|weekly|list|statutory|"
    "week's|content|compound|high[- ]frequency|(?:common )?exception"
)
_DAYS = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_MONTH = rf"(?:{_MONTHS}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?"
_NTH = r"\d{1,2}(?:st|nd|rd|th)?"
_TOPICS = (
    "homophones?|homographs?|contractions?|plurals?|prefix(?:es)?|suffix(?:es)?|(?:di|tri)graphs?|"
    "diphthongs?|blends|vowels?|consonants?|syllables?|apostrophes?|possessives?|endings|"
    "adjectives|adverbs|nouns|verbs|synonyms|antonyms|phonics|phonemes?|graphemes?|vocabulary|"
    "spellings?|dictation|ortografía|vocabulario|dictado"
)
_COLUMNS = (
    "week|wk|term|unit|year|grade|group|set|level|lesson|list|spellings?|words?|name|date|test|"
    "class|#|no|number|id|definitions?|meanings?|sentences?|examples?|notes?|score|rule|pattern|"
    "speech|frequency|count|try|attempt|practi[cs]e|correction|look|say|cover|write|check|trace|"
    "read|copy|spell|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri)(?:day)?|"
    "palabras?|significado|definición|frecuencia|ejemplo"
)

DATE = (
    rf"(?:(?:{_DAYS}),? )?(?:{_NTH} (?:of )?{_MONTH}|{_MONTH} {_NTH}\b(?![.)] ?[a-z]))"
    rf"(?:,? \d{{4}})?|{_MONTH} \d{{4}}|(?:{_DAYS}),? {_NTH}\b(?![.)])|"
    r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\d{1,2}/\d{1,2}"
)
COUNTED = (
    rf"(?:{_COUNTED})\.? {{0,3}}#?\d{{1,3}}(?:[-./&]\d{{1,3}})*[a-z]?\b|"
    r"(?:group|set|list|level|unit) [a-z]\b|\d(?:st|nd|rd|th) (?:grade|try|attempt)"
)
"""Such as "Week 5", "Autumn 2" or "Group B"."""
KIND_OF_WORDS = rf"(?:(?:{_KINDS}) ){{1,3}}(?:words?|spellings|list)\b"
VOWEL_SOUND = (
    r"(?:short|long|silent|soft|hard|magic|double)[- ]['/]?[a-z]{1,2}\b(?<!\b[dgnst]o)['/]?"
)

_HEADING = re.compile(
    rf"(?i)\b(?:{COUNTED}|{DATE}|{KIND_OF_WORDS}|{VOWEL_SOUND}|"
    r"(?:autumn|fall|spring|summer|winter|half)[- ]term\b|(?:this|next|last) week|"
    r"week (?:of|ending|beginning|commencing)\b|w/[bce]\b|word (?:list|famil|study|bank|work$)|"
    r"words (?:with|ending|beginning|starting|that|to|for|of|from|containing|using)\b|"
    r"(?:first|second|third|fourth|fifth|sixth) grade\b|(?-i:(?:Mrs?|Ms|Miss)\.? (?!Mrs?\b)[A-Z])|"
    r"(?:short|long) vowel|silent letters|(?:past|present) tense|"
    r"palabras (?:con|de|que|para)\b|lista de\b|https?://|www\.)|(?<!\S)/[^\s/]{1,4}/|\w@\w"
)
_TOPIC = re.compile(rf"(?i)(?:{_TOPICS})")
_TITLE_WORD = re.compile(
    rf"(?i)(?:{_TOPICS}|{_COUNTED}|{_KINDS}|name|date|score|sounds?|family|rules?|patterns?|"
    r"sentences?|practi[cs]e|optional|parents|thanks|homework|newsletter|"
    r"nombre|fecha|palabras?)"
)
_COLUMN = re.compile(rf"(?i)(?:\w+ ){{0,2}}(?:{_COLUMNS})(?: ?\d)?\W*")
_WORD_COLUMN = re.compile(r"(?i)(?:\w+ )?(?:spellings?|words?|palabras?)\W*")
_SENTENCE_COLUMN = re.compile(
    r"(?i)(?:\w+ )?(?:sentences?|examples?|frases?|oraci[oó]n|ejemplo)\W*"
)
_CALENDAR = re.compile(rf"(?i){_DAYS}|{_MONTHS}")
_COLOUR = re.compile("(?i)red|orange|yellow|green|blue|purple|pink|gold|silver|bronze")
_OFFERS_WORDS = re.compile(
    r"(?i)\b(?:words?|spell(?:ings?)?|lists?|challenges?|bonus|extra|extension|review|tricky|"
    r"palabras?|lista)\b"
)
_ABOUT_THE_LIST = re.compile(
    r"(?i)\b(?:name|date|due|test|class|teacher|focus|rule|objective|pattern|skill|story|theme|"
    r"title|score|signed|signature|note|sentences?|nombre|fecha)\b"
)
_OTHER_SUBJECT = re.compile(
    r"(?i)\b(?:vocab(?:ulary)?|maths?|science|reading|grammar|story|reminders?|dates|specials)\b"
)

_SOUNDS = frozenset(
    """ai ay ee ea ie ei ey igh eigh oa oe ow oo ou oi oy ar er ir ur aw au ew ue ui ough augh
    sh ch th wh ph gh ck ng nk tch dge ge kn gn wr mb qu ll ss ff zz ing ed es est ly ful le el al
    il ure tion sion ssion cian ous cious tious cial tial ible ment un dis mis pre
    cvc cvce ccvc cvcc vccv vce""".split()  # noqa: SIM905
)
_PART_OF_A_WORD = re.compile(r"[-–][^\W\d]{1,7}|[^\W\d]{1,6}[-–]|[aeiouy][-_]e|/\w{1,4}/")
_QUOTED_LETTERS = re.compile(r"(?<!\S)['\"‘“][-–]?[a-z_]{1,4}['\"”](?!\w)")
"""As in "Words that end in 'le'"."""

_POINTERS = (
    "the a an this these those your our their his her my each every its el la los las un una"
)
_LINKS = "of in on at to for with from by about into over as de en con para por"
_DOERS = "i we you they he she it there that which who"
_HELPERS = "is are was were will be have has had can should must would do does es son"
_GLUE = frozenset(
    f"{_POINTERS} {_LINKS} {_DOERS} {_HELPERS} and or but so if when not them all y que".split()
)
_GRAMMAR = re.compile(
    r"(?i)\b(?:(?:{}) (?:{}) \w|(?:{}) (?:{}) \w|(?:will|to|should|must) be \w|your child|"
    r"please (?:practi[cs]e|learn|study|help|sign|remember))".format(
        *(each.replace(" ", "|") for each in (_LINKS, _POINTERS, _DOERS, _HELPERS))
    )
)
_ROUTINE = frozenset(("look", "say", "cover", "write", "check", "and", "think", "read", "trace"))

WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*(?:(?<=s)')?")


def is_heading(text: str) -> bool:
    """Such as "Week 5", "Bonus words", "Short a" or "Adding -ing"."""
    if _HEADING.search(" ".join(text.split())):
        return True
    parts = (text.replace("/", " ") if text.istitle() else text).split()
    if len(parts) < 2:
        return False
    if 0 < 2 * len(_QUOTED_LETTERS.findall(text)) <= len(parts):
        return True
    bare = [part.strip("'\"“”‘.,:;!") for part in parts]
    terms = sum(bool(_TITLE_WORD.fullmatch(part)) for part in bare)
    pointed = sum(is_sound(part) or bool(_TOPIC.fullmatch(part)) for part in bare)
    if text.islower():
        # A row of spellings may hold "week", "list" or "vowel" among others.
        short = len(parts) < 4 and bool(pointed or bare[-1] in ("words", "sound", "sounds"))
        return short or (pointed > 0 and not _GLUE.isdisjoint(bare) and len(parts) < 7)
    return 5 * pointed >= len(parts) or (len(parts) < 5 and 3 * terms >= len(parts))


def is_sentence(text: str) -> bool:
    """Small words hold a sentence together, but a row of sight words has almost no others."""
    parts = WORD.findall(text.lower())
    glue = sum(part in _GLUE for part in parts) / max(1, len(parts))
    capital, stop = text.lstrip("\"“‘'")[:1].isupper(), text.rstrip('"”').endswith((".", "!", "?"))
    if len(parts) < 2:
        return capital and text.endswith("!")
    if capital and stop:
        return glue > 0 or len(parts) < 4 or not text.endswith(".")
    if glue > 0.7:
        return False
    if len(parts) > 7 and not (capital or stop):
        # A long row of sight words may put "by" before "my" by chance, but hardly twice.
        return len(_GRAMMAR.findall(text)) > 1
    return bool(_GRAMMAR.search(text)) or ((capital or stop) and len(parts) > 2 and glue >= 0.25)


def is_long_row(text: str) -> bool:
    """Whether it has too many words, and too few joining words, to be a heading or a sentence."""
    parts = text.split()
    plain = sum(part.islower() and part.isalpha() and part not in _GLUE for part in parts)
    return len(parts) > 11 and plain > 0.85 * len(parts) and not _HEADING.search(text[:30])


def is_phrase(text: str) -> bool:
    """Words that are joined by small ones, as in a definition: "a place for books"."""
    parts = WORD.findall(text.lower())
    joins = {"a", "an", "the", "of", "to", "or", "for", "with", "that", "in", "is", "who", "not"}
    glue = sum(part in _GLUE for part in parts)
    return not joins.isdisjoint(parts[:-1]) and 0.15 < glue / len(parts) <= 0.7


def is_routine(text: str) -> bool:
    """Whether it is the instruction "Look, say, cover, write, check"."""
    lower = set(WORD.findall(text.lower()))
    return {"cover", "write", "check"} <= lower <= _ROUTINE


def is_sound(text: str) -> bool:
    return text.lower() in _SOUNDS or bool(_PART_OF_A_WORD.fullmatch(text))


def is_plain_word(part: str) -> bool:
    """In lower case, and nothing that a heading or a sentence is built with."""
    plain = part.islower() and bool(WORD.fullmatch(part))
    return plain and not (is_glue(part) or is_sound(part) or is_topic(part))


def is_glue(word: str) -> bool:
    """One of the small words that hold a sentence together."""
    return word.lower() in _GLUE


def is_topic(word: str) -> bool:
    """A word that is far more often a list's title than one of its spellings."""
    return bool(_TOPIC.fullmatch(word) or _WORD_COLUMN.fullmatch(word))


def is_title_word(word: str) -> bool:
    return bool(_TITLE_WORD.fullmatch(word))


def is_day_or_month(word: str) -> bool:
    return bool(_CALENDAR.fullmatch(word))


def is_colour(word: str) -> bool:
    """One that a spelling group may be named after."""
    return bool(_COLOUR.fullmatch(word))


def names_a_column(cell: str) -> bool:
    return bool(_COLUMN.fullmatch(cell))


def is_counted(text: str) -> bool:
    """Such as "Group 2", and nothing more."""
    return bool(re.fullmatch(COUNTED, text, re.IGNORECASE))


def names_the_words(cell: str) -> bool:
    return bool(_WORD_COLUMN.fullmatch(cell))


def names_the_sentences(cell: str) -> bool:
    return bool(_SENTENCE_COLUMN.fullmatch(cell))


def offers_words(label: str) -> bool:
    """Such as "Bonus", or a sentence that ends "here are the words"."""
    ending = " ".join(label.split()[-6:])
    offers = _OFFERS_WORDS.search(ending) or re.search("(?i)spelling|words with", label)
    return bool(offers) and not _ABOUT_THE_LIST.search(label[-12:])


def is_about_the_list(label: str) -> bool:
    return bool(_ABOUT_THE_LIST.search(label)) and not offers_words(label)


def is_another_subject(heading: str) -> bool:
    """A newsletter also has vocabulary, maths and dates to remember."""
    short = len(WORD.findall(heading)) < 5
    return short and bool(_OTHER_SUBJECT.search(heading)) and "spell" not in heading.lower()
