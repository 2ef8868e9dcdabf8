import pytest

from competitions.roster.importing.reader import read
from competitions.roster.importing.text import Unreadable, decode
from games.dice import Dice

TABLE = "First name,Last name,Class\nZoë,O'Neil,3B\nJosé,de la Cruz,3B\n"
PUPILS = [("Zoë", "O'Neil", ("3B",)), ("José", "de la Cruz", ("3B",))]


def names(text):
    return [(pupil.given, pupil.family) for pupil in read(text).pupils]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman"]
)
@pytest.mark.parametrize("delimiter", [",", ";", "\t", ", "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_table_reads_the_same_however_it_was_saved(encoding, delimiter, line_end):
    data = TABLE.replace(",", delimiter).replace("\n", line_end).encode(encoding)
    assert [(p.given, p.family, p.classes) for p in read(decode(data)).pupils] == PUPILS


@pytest.mark.parametrize(
    "text",
    [
        "Class list, autumn\n\n" + TABLE + ",,\n\n",
        "Pupils\n" + TABLE,
        "sep=;\n" + TABLE.replace(",", ";"),
        "Parent name,CLASS *, surname ,Forename\nPat,3B,O'Neil,Zoë\nMax,3B,de la Cruz,José,extra\n",
        'Name,Class\n"O\'Neil, Zoë",3B\nJosé de la Cruz,3B\n',
        "Nom;Prénom;Classe\nO'Neil;Zoe\u0308;3B\nde\u00a0la Cruz;José;3B\n",
        "Nombre;Apellidos;Clase\nZoë;O'Neil;3B\nJosé;de la Cruz;3B\n",
    ],
)
def test_headers_are_found_by_their_words(text):
    assert [(p.given, p.family, p.classes) for p in read(text).pupils] == PUPILS


@pytest.mark.parametrize(
    "text",
    [
        "Ana Li\nBo Ng\nCy Oz",
        "1. Ana Li\n2) Bo Ng\n 3 Cy Oz\n",
        "- Ana Li\n• Bo Ng\n\n* Cy Oz",
        "Ana Li (EAL)\nBo (Bobby) Ng\nCy Oz [new]\nTotal: 3",
        "Li, Ana\nNg, Bo\nOz, Cy",
        "Ana,Li\nBo,Ng\nCy,Oz",
        "1\tAna\tLi\n2\tBo\tNg\n3\tCy\tOz",
        "Ana Li, Bo Ng, Cy Oz",
        "Ana Li,\nBo Ng,\nCy Oz",
        "Ana Li, Bo Ng,\nCy Oz",
        "Name\nAna Li\nBo Ng\nCy Oz",
    ],
)
def test_a_pasted_list_reads_as_people_type_it(text):
    assert names(text) == [("Ana", "Li"), ("Bo", "Ng"), ("Cy", "Oz")]


def test_real_names_all_work():
    listed = "Al\nO'Neil\nNguyễn Văn An\nليلى حسن\n李明\nSam B\nSam B\nDick Cockburn"
    assert [" ".join(filter(None, name)) for name in names(listed)] == listed.split("\n")


def test_rows_that_are_not_pupils_are_skipped_with_their_line_and_reason():
    text = f"Name,Role\nAna,student\nMs Li,teacher\n\n,student\n{'x' * 81},student\nName,Role\n"
    assert [(each.row, each.reason) for each in read(text).skipped] == [
        (3, "a teacher"),
        (5, "no given name"),
        (6, "a name of more than 80 letters"),
        (7, "the header again"),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No names"),
        (b"1,2\n3,4\n", "No names"),
        (b"PK\x03\x04sheet", "Save it as CSV"),
        (b"Ana\x01\x02Li", "Save it as CSV"),
        (b"a,b,c\nd,e,f\n", "which columns"),
        (b'Name\n"Ana\nBo\nCy\n', "Line 2 opens a quotation mark"),
        (b"a\n" * 20_001, "20,000 lines"),
        (b"a" * (2 * 1024 * 1024 + 1), "2 MB"),
        (b"a" * 200_000, "far too long"),
        (b"a," * 600, "500 columns"),
    ],
    ids=range(10),
)
def test_what_is_no_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(decode(data))


def test_damaged_files_end_in_pupils_or_a_refusal():
    dice, outcomes = Dice("damage"), set()
    for _ in range(600):
        data = bytearray(TABLE.encode(dice.pick(["utf-8", "utf-16", "cp1252"])))
        for _ in range(1 + dice.below(6)):
            data[dice.below(len(data))] = dice.pick([*b'",;\t\n\r\x00', dice.below(256)])
        try:
            outcomes.add(bool(read(decode(bytes(data))).pupils))
        except Unreadable:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
