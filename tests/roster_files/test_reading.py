"""Reading pupils from tables and pasted lists."""

import pytest

from competitions.roster_files.reader import Listed
from tests.roster_files.rosters import from_file, from_text, placed

TABLE = "First name,Last name,Class\nZoë,O'Neil,3B\nJosé,de la Cruz,3B\n"
PUPILS = [("Zoë", "O'Neil", ("3B",)), ("José", "de la Cruz", ("3B",))]


def names(text):
    return [(pupil.given, pupil.family) for pupil in from_text(text).pupils]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("delimiter", [",", ";", "\t", ", "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_table_reads_the_same_however_it_was_saved(encoding, delimiter, line_end):
    data = TABLE.replace(",", delimiter).replace("\n", line_end).encode(encoding)
    assert placed(from_file(data)) == PUPILS


@pytest.mark.parametrize(
    "text",
    [
        "Class list, autumn\n\n" + TABLE + ",,\n\n",
        "Pupils\n" + TABLE,
        "sep=;\n" + TABLE.replace(",", ";"),
        "Parent name,CLASS *, surname ,Forename\nPat,3B,O'Neil,Zoë\nMax,3B,de la Cruz,José,extra\n",
        'Name,Class\n"O\'Neil, Zoë",3B\nJosé de la Cruz,3B\n',
        "Nom;Prénom;Classe\nO'Neil;Zoe\u0308;3B\nde\u00a0la Cruz;José;3B\n",
        "Name,Class\nO'Neil, Zoë,3B\nde la Cruz, José,3B\n",
        "Name of pupil   Class\nZoë O'Neil   3B\nJosé de la Cruz   3B\n",
        "".join(f'"{line}"\n' for line in TABLE.splitlines()),
        "| Name | Class |\n|---|---|\n| Zoë O'Neil | 3B |\n| José de la Cruz | 3B |\n",
        "Child's first name,Child's surname,Klasse(n)\nZoë,O'Neil,3B\nJosé,de la Cruz,3B\n",
        "First name (parent),First name (legal),Surname,Form\n"
        "Pat,Zoë,O'Neil,3B\nMax,José,de la Cruz,3B\nPrinted on 3 May\n",
        "Name（FULL_NAME）,Class\n<b>Zo&euml;</b>&nbsp;O'Neil,3B\nJosé de la Cruz,3B\n",
        "O'Neil, Zoë, 3B\nde la Cruz, José, 3B\n",
        "Zoë O'Neil 3B\nJosé de la Cruz 3B\n",
        "Name,Class ID,Type\nZoë O'Neil,3B,Pupil\nPat Ray,3B,Staff\nJosé de la Cruz,3B,Pupil\n",
        "Name,Class,Type\nZoë O'Neil,3B,Day\nJosé de la Cruz,3B,Boarder\n",
        "Zoë O'Neil\t3B\nJosé de la Cruz\t3B\n",
        "Zoë,O'Neil,3B,zoe@example.org\nJosé,de la Cruz,3B,jose@example.org\n",
        "Nombre;Apellidos;Clase\nZoë;O'Neil;3B\nJosé;de la Cruz;3B\n",
    ],
)
def test_headers_are_found_by_their_words(text):
    assert placed(from_text(text)) == PUPILS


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
        "Name\nLi, Ana\nNg, Bo\nOz, Cy",
        "Class 3B\nMs Ray's class\n\nAna Li\nBo Ng\nCy Oz",
        "Mrs Ray\nGirls\nAna Li\nBoys\nBo Ng\nCy Oz",
        "Ana Li、Bo Ng，Cy Oz",
        "Ana Li, Bo Ng, and Cy Oz",
        "Ana Li <ana@example.org>\nBo Ng - sits at the front\nCy Oz*",
        "Ana Li\nBo Ng\nCy Oz\nPlease let me know if this is right.",
    ],
)
def test_a_pasted_list_reads_as_people_type_it(text):
    assert names(text) == [("Ana", "Li"), ("Bo", "Ng"), ("Cy", "Oz")]


def test_real_names_all_work():
    listed = "Al\nO'Neil\nNguyễn Văn An\nليلى حسن\n李明\nSam B\nSam B\nDick Cockburn"
    assert [" ".join(filter(None, name)) for name in names(listed)] == listed.split("\n")


def test_rows_that_are_not_pupils_are_skipped_with_their_line_and_reason():
    text = f"Name,Role\nAna,student\nMs Li,teacher\n\n,student\n{'x' * 81},student\nName,Role\n"
    assert [(each.row, each.reason) for each in from_text(text).skipped] == [
        (3, "a teacher"),
        (5, "no given name"),
        (6, "a name of more than 80 letters"),
        (7, "the header again"),
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("LE GALL Léa", ("Léa", "LE GALL")),
        ("Léa LE GALL", ("Léa", "LE GALL")),
        ("AJ Brown", ("AJ", "Brown")),
        ("ANA MAY LI", ("ANA MAY", "LI")),
        ("ana may li", ("ana may", "li")),
        ("maría de los ángeles ruiz", ("maría", "de los ángeles ruiz")),
        ("Page Turner", ("Page", "Turner")),
        ("Jo van der Berg", ("Jo", "van der Berg")),
        ("Sam Hill Jr.", ("Sam", "Hill Jr.")),
        ('"Hill, Sam, Jr."', ("Sam", "Hill Jr.")),
        ("Nom Prénom\nle Gall Léa", ("Léa", "le Gall")),
        ("प्रिया शर्मा", ("प्रिया", "शर्मा")),
    ],
)
def test_a_whole_name_is_cut_where_its_owner_would(text, name):
    assert names(text) == [name]


def test_one_name_with_two_commas_does_not_make_columns_of_a_pasted_list():
    found = names("Ann Lee\nBo Kay\nCy Jo\nSmith, John, Jr.")
    assert found == [("Ann", "Lee"), ("Bo", "Kay"), ("Cy", "Jo"), ("John", "Smith Jr.")]


@pytest.mark.parametrize(
    ("text", "pupil"),
    [
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,Class (12)\n,,,,,Manual Posting\n"
            '  Points Possible,,,,,10\n"Li, Ana",31,,ana@example.org,3A and 3B,8\n'
            '"Student, Test",39,,x,3A,\n',
            Listed(4, "Ana", "Li", ("3A", "3B"), login="ana@example.org", canvas_id="31"),
        ),
        (
            "username,password,firstname,lastname,idnumber,course1,group1,role1\n"
            "ana,hunter2,Ana,Li,7,maths,Oak,student\npat,hunter2,Pat,Ray,8,maths,Oak,editingteacher",
            Listed(2, "Ana", "Li", ("Oak",), "7", login="ana"),
        ),
        (
            "Username,First name,UPN\nana@example.org,Ana,ana@example.org",
            Listed(2, "Ana"),
        ),
        (
            "Nom complet (FULL_NAME),Type (USER_TYPE),Inscription (ENROLLED_IN)\n"
            'Ana Li,LEARNER,"Oak, Ash"\nBo Ng,STUDENT,Oak\nPat Ray,CLASS_COACH,\n',
            Listed(2, "Ana", "Li", ("Oak", "Ash")),
        ),
        (
            "LastFirst\tStudent_Number\tHome_Room\tGrade_Level\tEnroll_Status\n"
            "Li, Ana\t7.0\tRay, P\t0\t0\nNg, Bo\t8\tRay, P\t0\t2\n",
            Listed(2, "Ana", "Li", ("Ray, P",), "7", "K"),
        ),
        (
            "First Name,Last Name,Email Address,Quiz\nDate,,,1 May\nPoints,,,10\n"
            "Class average,,,8\nAna,Li,ana@example.org,8\n",
            Listed(5, "Ana", "Li"),
        ),
        (
            "Legal Surname,Preferred Forename,Legal Forename,UPN,Adno,Reg Group,Year Group\n"
            'Li,Annie,Ana,A123456789012,="007",3B,3\n',
            Listed(2, "Ana", "Li", ("3B",), "007", "2", national_id="A123456789012"),
        ),
        (
            "name\tlongName\tforeName\tklasse.name\texternKey\nLiAna\tLi\tAna\t3b\t7\n",
            Listed(2, "Ana", "Li", ("3b",), "7", login="LiAna"),
        ),
        (
            "Nom élève;Nom d'usage élève;Prénom élève;Niveau;Libellé classe\nLI;;Ana;CP;Hiboux\n",
            Listed(2, "Ana", "LI", ("Hiboux",), grade="1"),
        ),
        (
            "Alumno/a,Estado Matrícula,Nº Id. Escolar,Curso,Unidad,Primer apellido,"
            "Segundo apellido,Nombre,Nombre Primer tutor\n"
            '"Gil Paz, Ana",,7,3º de Educ. Prima.,3º A,Gil,Paz,Ana,Eva\n'
            '"Paz Gil, Bo",Anulada,8,3º de Educ. Prima.,3º A,Paz,Gil,Bo,Eva\n',
            Listed(2, "Ana", "Gil Paz", ("3º A",), "7", "3"),
        ),
    ],
    ids=[
        "canvas",
        "moodle",
        "emails",
        "kolibri",
        "powerschool",
        "classroom",
        "uk",
        "webuntis",
        "onde",
        "seneca",
    ],
)
def test_each_systems_export_gives_its_one_pupil(text, pupil):
    assert from_text(text).pupils == [pupil]


@pytest.mark.parametrize(
    ("title", "value", "grade"),
    [
        ("Grade", "03", "3"),
        ("Grade", "3.00E+00", "3"),
        ("Grade", "3rd", "3"),
        ("Grade", "KG", "K"),
        ("Grade", "PK", ""),
        ("Grade", "-1", ""),
        ("Grade", "9", ""),
        ("Grade", "Year 3", "2"),
        ("Year Group", "1", "K"),
        ("Year Group", "R", "K"),
        ("NC Year", "Y7", "6"),
        ("Year", "P2", "1"),
        ("Year", "2001", ""),
        ("Niveau", "CM2", "5"),
        ("Klassenstufe", "4", "4"),
        ("Curso", "1º de E.S.O.", ""),
    ],
)
def test_years_become_us_grades(title, value, grade):
    assert from_text(f"Name;Class;{title}\nAna;Oak;{value}").pupils[0].grade == grade


def test_two_family_names_and_two_given_names_are_one_pupil():
    listed = "Gil Paz, Ana María\nPaz Gil, Juan Pablo"
    assert names(listed) == [("Ana María", "Gil Paz"), ("Juan Pablo", "Paz Gil")]


@pytest.mark.parametrize(
    ("cell", "classes"),
    [("3A, 3B", ("3A", "3B")), ("Oak|Ash", ("Oak", "Ash")), ("Room 4, Block 2", None)],
)
def test_a_cell_may_list_several_classes(cell, classes):
    assert from_text(f'Name,Class\nAna,"{cell}"').pupils[0].classes == (classes or (cell,))


def test_odd_names_do_not_condemn_a_table_with_a_full_header():
    text = "Export\nFull name,Username,Class\nAna Li,ana,3B\nnew_pupil,new,3B\n"
    assert names(text) == [("Ana", "Li"), ("new_pupil", "")]


def test_an_endless_number_is_no_grade():
    assert from_text(f"Name,Grade\nAna,1.{'1' * 100_000}x").pupils == [Listed(2, "Ana")]


def test_marks_are_not_taken_for_grades():
    assert {pupil.grade for pupil in from_text("Name,Grade\nAna,85\nBo,5\nCy,70").pupils} == {""}


def test_rows_with_one_id_are_one_pupil():
    roster = from_text("ID,Name,Class\n7,Ana Li,Oak\n8,Ana Li,Oak\n7,Ana Li,Ash\n")
    assert placed(roster) == [("Ana", "Li", ("Oak", "Ash")), ("Ana", "Li", ("Oak",))]


def test_ids_that_a_spreadsheet_rounded_join_nobody():
    roster = from_text("ID,Name\n1.2E+11,Ana Li\n1.2E+11,Bo Ng\nN/A,Cy Oz\nN/A,Di Fu\n")
    assert [pupil.source_id for pupil in roster.pupils] == [""] * 4
    assert "rounded" in roster.notes[0]
