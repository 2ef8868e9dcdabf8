"""Which column is which. Headers match whole, since parents' names often come first."""

import re
import unicodedata

# Within a field, the earlier header is preferred.
_HEADERS = {
    "given": "firstname givenname forename legalforename legalfirstname first given fname "
    "christianname preferredforename preferredfirstname preferredname vorname prenom nombres",
    "family": "lastname familyname surname legalsurname legallastname last family lname "
    "preferredsurname preferredlastname nachname familienname nomdefamille apellidos apellido "
    "longname",
    "whole": "fullname lastfirst lastnamefirstname student pupil learner child students pupils "
    "name names nom nombre nombrecompleto eleve schuler alumno",
    "class": "class classes classname homeroom reggroup registration reg form group1 group "
    "section enrolledin klasse klassen klassename libelleclasse classe clase unidad",
    "id": "sourcedid sisuserid sisid studentid pupilid studentnumber admissionno admissionnumber "
    "personid idnumber id",
    "role": "role usertype benutzertyp",
    "status": "status",
    "other": "email username dob dateofbirth gender sex grade year yeargroup age",
}
_OWNER = re.compile(r"^(child|pupil|student)s?(?=.)|(?<=.)eleve$")


def fold(text: str) -> str:
    """Letters and digits alone, in lower case and without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum())


def columns(cells: list[str]) -> dict[str, int]:
    """The fields that this row names as a header, each with its column."""
    spellings: dict[str, int] = {}
    for column, cell in enumerate(cells):
        bracketed = re.search(r"\(([A-Z_]{4,})\)$", cell)
        folded = fold(bracketed[1] if bracketed else cell)
        for spelling in (folded, _OWNER.sub("", folded)):
            spellings.setdefault(spelling, column)
    found: dict[str, int] = {}
    for field, headers in _HEADERS.items():
        matches = (spellings[header] for header in headers.split() if header in spellings)
        if (match := next((m for m in matches if m not in found.values()), None)) is not None:
            found[field] = match
    # Beside one half of a name, a plain "Name", "Nom" or "Nombre" is the other half.
    if "whole" in found and ("given" in found) != ("family" in found):
        half = fold(cells[found["whole"]]).removesuffix("eleve") in ("name", "nom", "nombre")
        if half:
            found["family" if "given" in found else "given"] = found.pop("whole")
    return found
