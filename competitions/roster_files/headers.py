"""Recognises column headers. A header must match whole, as a parent's columns often come first.

So "Parent first name" is never taken for the child's. The header may be anywhere in the first 30
rows. Case, accents, spaces, punctuation, a note in brackets and a leading "Pupil" or "Student" make
no difference. A legal name is preferred to a preferred one.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache

from competitions.roster_files.abbreviations import written_out

HEADER_WITHIN = 30
_LONGEST_HEADER = 100

# Within a field, the earlier header is preferred.
_PUPILS = {
    "given": "firstname givenname forename legalforename legalfirstname firstnames givennames "
    "forenames namefirst first given fname christianname preferredforename preferredfirstname "
    "chosenname rufname vorname vornamen prenom prenoms prenom1 premierprenom nombres "
    "primernombre nombredepila voornaam fornavn fornamn imie имя",
    "family": "lastname familyname surname legalsurname legallastname lastnames surnames namelast "
    "last lname preferredsurname preferredlastname secondname nachname familienname zuname "
    "langname longname nomdefamille apellidos apellido primerapellido apellido1 apellidopaterno "
    "cognome cognoms sobrenome achternaam etternavn efternavn efternamn "
    "nazwisko фамилия family",
    "second family": "segundoapellido apellido2 apellidomaterno",
    "whole": "fullname lastfirst lastnamefirstname surnameforename surnamefirstname namevorname "
    "nachnamevorname nomprenom nometprenom apellidosynombre apellidosynombres apellidosnombre "
    "firstlast firstandlastname firstnamelastname forenamesurname prenomnom nombreyapellido "
    "nombreyapellidos nombrecompleto nomcomplet vollstandigername vorundnachname studentname "
    "pupilname childname childsname learnername name names nom nombre nome naam navn namn "
    "student pupil learner child students pupils children eleve eleves schuler schulerin alumno "
    "alumnoa alumnos estudiante legalname displayname sortablename фио 姓名 氏名 名前 이름 الاسم",
    "class": "class classes classname homeroom homeroomname reggroup registrationgroup regform "
    "registrationform registration reg formgroup tutorgroup form classroom group1 section "
    "sections sectionname enrolledin klasse klassen klassename libelleclasse classe clase clases "
    "unidad grupo seccion division klas klasa turma класс 班级 group groups groupe gruppe "
    "classcode classid hr cohort1 course1 homeroomteacher",
    "grade": "gradelevel grade grades currentgrade yeargroup ncyear yearnc ncyearactual "
    "yeartaughtin yearlevel year klassenstufe jahrgangsstufe jahrgang stufe niveau grado curso",
    "id": "sourcedid sisuserid sisid studentid pupilid studentnumber studentno studentidnumber "
    "localid admissionno admissionnumber adno personid idnumber externkey schulerid schulernummer "
    "noidescolar nidescolar nia numerodeid identifiant identifier userid sourceid id uuid",
    "login": "sisloginid username loginid login benutzername nomdutilisateur nombredeusuario",
    "national": "upn uniquepupilnumber",
    "role": "role roles role1 usertype userrole persontype benutzertyp rolle rol profil type",
    "status": "status enrolmentstatus enrollmentstatus estadomatricula",
    "gone": "deleted enrollstatus",
    "school": "schoolsisid schoolid primaryorgsourcedid orgsourcedids orgsourcedid orgs locationid",
    "personal": "email emailaddress dob dateofbirth birthdate birthday gender sex age password "
    "geburtsdatum geschlecht datedenaissance sexe fechadenacimiento sexo",
}
# Next to a given or family name column, these mean the other half. Alone, they may name things.
BARE_NAMES = frozenset({"name", "names", "nom", "nombre", "nome", "naam", "navn", "namn"})
_KOLIBRI_CODES = {"uuid", "username", "password", "fullname", "usertype", "identifier"}
_KOLIBRI_CODES |= {"enrolledin", "assignedto", "birthyear", "gender"}
_OWNER = re.compile(
    r"^(nameof(the)?(?=child|pupil|student)|(child|pupil|student|learner|schuler|eleve))"
    r"|(?<=.)((de)?l?eleve|del(alumnoa?|estudiante)|des(schulers|kindes))$"
)
_BRACKETS = re.compile(r"[(（\[]([^()（）\[\]]*)[)）\]]\W*$")
_ANOTHERS = re.compile(r"parent|guardian|carer|mother|father|contact|teacher|tutor|^\d+$")
_SECRET = re.compile(
    r"passw|passcode|passphrase|kennwort|motdepasse|contrasena|wachtwoord|"
    r"^(student|pupil|user)?(pwd?|pass|pin|pincode|mdp|clave|senha)$"
)


def fold(text: str) -> str:
    """Letters and digits alone, in lower case and without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def vocabulary(headers: Mapping[str, str]) -> dict[str, list[str]]:
    return {field: [fold(word) for word in words.split()] for field, words in headers.items()}


_PUPIL_WORDS = vocabulary(_PUPILS)
_KNOWN = {header for headers in _PUPIL_WORDS.values() for header in headers}


def spellings(cell: str) -> tuple[str, ...]:
    """The header as written, without its note in brackets, without "Pupil's", and in full."""
    return _spellings(cell) if 0 < len(cell) <= _LONGEST_HEADER else ()


@lru_cache(maxsize=4096)
def _spellings(cell: str) -> tuple[str, ...]:
    found = [fold(cell)]
    if note := _BRACKETS.search(cell):
        if fold(note[1]) in _KOLIBRI_CODES:
            return (fold(note[1]),)
        if not _ANOTHERS.search(fold(note[1])):
            cell = cell[: note.start()]
            found.append(fold(cell))
    bare = _OWNER.sub("", found[-1])
    if bare != found[-1]:
        found += [bare, bare.removeprefix("s")]
    if _KNOWN.isdisjoint(found) and (full := written_out(cell, _KNOWN)):
        found.append(full)
    return tuple(found)


def words(cells: list[str]) -> set[str]:
    return {spelling for cell in cells for spelling in spellings(cell)}


def is_secret(title: str) -> bool:
    return any(_SECRET.search(s) and s != "passwordpolicy" for s in spellings(title))


def match(
    cells: list[str],
    known: Mapping[str, list[str]],
    filled: Callable[[int], bool] = lambda column: True,
) -> dict[str, int]:
    """Each field's column index. A column with data is preferred to an empty one."""
    spelt = [spellings(cell) for cell in cells]
    places: dict[str, int] = {}
    for depth in range(max(map(len, spelt), default=0)):
        for column, each in enumerate(spelt):
            if depth < len(each):
                places.setdefault(each[depth], column)
    found: dict[str, int] = {}
    for field, headers in known.items():
        free = [places[h] for h in headers if h in places and places[h] not in found.values()]
        if free:
            found[field] = next(filter(filled, free), free[0])
    return found


def columns(cells: list[str], filled: Callable[[int], bool] = lambda _: True) -> dict[str, int]:
    """The fields of a pupil that this row names as a header, each with its column."""
    found = match(cells, _PUPIL_WORDS, filled)
    # In OneRoster, an organisation or a term has "children".
    if (
        "whole" in found
        and fold(cells[found["whole"]]) == "children"
        and "sourcedid" in words(cells)
    ):
        del found["whole"]
    if ("given" in found) != ("family" in found):
        taken = {column for field, column in found.items() if field != "whole"}
        bare = (at for at, cell in enumerate(cells) if BARE_NAMES & set(spellings(cell)))
        half = next((at for at in bare if at not in taken), None)
        # Beside "First name", "Pupil name" is a whole name, but "Nom élève" is half of one.
        if half is not None and not ("given" in found and _is_pupils_name(cells[half])):
            found = {field: column for field, column in found.items() if column != half}
            found["family" if "given" in found else "given"] = half
    elif "given" in found and "whole" in found and fold(cells[found["whole"]]) in BARE_NAMES:
        name = found.pop("whole")
        if fold(cells[found["family"]]) in ("longname", "langname"):
            found.setdefault("login", name)
    return found


def _is_pupils_name(title: str) -> bool:
    return bool(re.fullmatch(r"(child|pupil|student|learner)s?name", fold(title)))
