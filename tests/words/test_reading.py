"""Lists of words, as people type them."""

from contextlib import suppress

import pytest

from competitions.roster_files.text import Unreadable
from competitions.words.reading import read_words, text_of
from games.dice import Dice

WORDS = ["said", "friend", "because", "class", "year", "don't"]
TYPED = {
    "lines": "said\nfriend\nbecause\nclass\nyear\ndon't\n",
    "capitals and curls": "Said\r\nFRIEND\r\n\r\n  because \r\nClass\r\nyear\r\ndon’t",
    "numbered": "1. said\n2) friend\n(3) because\n4 - class\n5 year\n6.don't",
    "lettered": "a) said\nb) friend\nc. because\nd. class\n(e) year\nf) don't",
    "bullets": "• said\n- friend\n* because\n– class\n☐ year ________\n·\tdon't",
    "commas": "said, friend,because , class; year, don't.",
    "a last and": "said, friend, because, class, year and don't",
    "spaces": "said friend because class year don't",
    "tabs": "said\tfriend\tbecause\nclass\tyear\tdon't",
    "columns": "1. said      2. friend\n3. because   4. class\n5. year      6. don't",
    "squashed columns": "1. said 2. friend 3. because\n4. class 5. year 6. don't",
    "a csv": '"1","said"\n"2","friend"\n"3","because"\n"4","class"\n"5","year"\n"6","don\'t"',
    "labels": "Week 5 words: said, friend, because\nBonus words: class, year, don't",
    "meanings": "said - he said no\nfriend: one I like\nbecause (joins)\nclass\nyear\ndon't",
    "a table": "said\tHe said no to me.\nfriend\tShe is my friend.\nbecause\nclass\nyear\ndon't",
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_a_list_reads_the_same_however_it_is_typed(text):
    assert list(read_words(text, 200).words) == WORDS


@pytest.mark.parametrize(
    "heading",
    [
        "Week 5 Spellings",
        "Year 2 spelling list",
        "Spellings:",
        "Name: __________  Date: _______",
        "No.,Word",
        "Group 1,Group 2",
        "Word",
        "Please practise these every night.",
        "Test date: Friday",
    ],
)
def test_a_heading_is_reported_and_is_no_word(heading):
    read = read_words(f"{heading}\n{TYPED['numbered']}", 200)
    assert list(read.words) == WORDS
    assert [(each.line, "heading" in each.reason) for each in read.unusable] == [(1, True)]


@pytest.mark.parametrize(
    ("text", "words", "left_out"),
    [
        ("ai: rain, train\nay: day, play", "rain train day play", ["ai:", "ay:"]),
        ("accident(ally)\ngirls'\n'cat'", "accident accidentally girls' cat", []),
        (
            "Autumn Term\nMrs Smith\ncat dog\nsun hat",
            "cat dog sun hat",
            ["Autumn Term", "Mrs Smith"],
        ),
        (
            "Focus: silent k\nknee\nknot - a tied rope",
            "knee knot",
            ["Focus: silent k", "- a tied rope"],
        ),
        ("Word\tLook\tCover\ncat\t\t\ndog\tx\t", "cat dog", ["Word\tLook\tCover"]),
    ],
)
def test_whatever_is_not_taken_as_a_word_is_reported(text, words, left_out):
    read = read_words(text, 200)
    assert (list(read.words), [each.text for each in read.unusable]) == (words.split(), left_out)


def test_a_table_gives_only_its_column_of_words():
    table = 'Oak class\nNo;Word;Meaning;Done\n1;said;"spoke; told";yes\n;friend;pal;no\n3;work;job;'
    assert list(read_words(table, 200).words) == ["said", "friend", "work"]
    assert list(read_words("word, work, world\nworm\nword", 200).words)[:2] == ["word", "work"]


def test_each_unusable_entry_has_its_line_and_its_reason():
    read = read_words("cat\nice cream\n\nx\nb4d\nCat\n" + "a" * 21 + "\ndog\nsun\nhat", 200)
    assert list(read.words) == ["cat", "dog", "sun", "hat"]
    assert [(each.line, each.reason) for each in read.unusable] == [
        (2, "This is more than one word."),
        (4, "A word needs two letters or more."),
        (5, "This has something in it that is not a letter."),
        (6, "This is on the list already."),
        (7, "This is longer than 20 letters."),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_accents(encoding):
    text = text_of("école\r\nfrère\r\nniño\r\n".encode(encoding))
    assert list(read_words(text, 200).words) == ["école", "frère", "niño"]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"PK\x03\x04word/document.xml", "copy the words"),
        (b"a" * 3_500_001, "3.5 MB"),
        (b"cat\x01dog", "control character"),
        (
            " ".join(a + b + "t" for a in "bcdfghjklmnpqrs" for b in "abcdefghijklmno").encode(),
            "200 words",
        ),
    ],
    ids=["a document", "too large", "binary", "too many"],
)
def test_what_is_no_list_is_refused_with_the_cause(data, says):
    with pytest.raises(Unreadable, match=says):
        read_words(text_of(data), 200)


def test_any_text_ends_in_words_or_a_clear_refusal():
    dice = Dice("lists")
    parts = [*"ab é1.:,;\t\n\n()[]-–'\"#_•/İ́", "cat", "week 5", "  ", "words: ", "\x00"]
    for _ in range(2000):
        with suppress(Unreadable):
            read = read_words("".join(dice.pick(parts) for _ in range(dice.below(25))), 200)
            for word in read.words:
                assert word == word.lower()
                assert word.replace("-", "").replace("'", "").isalpha()
