"""Taking a roster, as rows or as files."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Body, File, Query, UploadedFile
from ninja.parser import Parser
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from competitions.api import importing
from competitions.api.models import Scope
from competitions.api.problems import Problem, json_response
from competitions.api.v1.paging import optional
from competitions.api.v1.routing import api, call_of, route
from competitions.enrolling.plan import Choices
from competitions.roster.models.classes import LONGEST_ID, LONGEST_NAME
from competitions.roster_files.limits import MOST_CLASSES_EACH, MOST_LISTED_PUPILS
from competitions.roster_files.names import has_letters
from competitions.roster_files.reader import FIELDS, Listed, Roster
from competitions.roster_files.text import Unreadable, tidy


def _tidied(text: str) -> str:
    """Cleans text like a file's cell, so that rows and files match the same pupils."""
    try:
        return " ".join(tidy(text).split())
    except Unreadable:
        raise ValueError("it has a control character") from None


def _with_letters(text: str) -> str:
    if not has_letters(text):
        raise ValueError("a given name needs a letter")
    return text


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_tidied)]
SourceId = Annotated[str, Field(max_length=LONGEST_ID), AfterValidator(_tidied)]
_KIND = f"({'|'.join(FIELDS)})?"


class RosterRow(BaseModel):
    model_config = ConfigDict(extra="forbid")

    given: Annotated[Name, AfterValidator(_with_letters)] = Field(examples=["Ada"])
    family: Name = Field("", examples=["Quill"])
    classes: list[Name] = Field([], max_length=MOST_CLASSES_EACH, examples=[["3B"]])
    source_id: SourceId = Field("", description="Your own id for them.", examples=["S1001"])
    grade: Literal["", "K", "1", "2", "3", "4", "5", "6"] = Field(
        "", description="As in the US. A new class takes its pupils' grade."
    )
    login: SourceId = Field("", description="Their username in Moodle or Canvas.", examples=[""])


class RosterRows(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pupils: list[RosterRow] = Field(min_length=1, max_length=MOST_LISTED_PUPILS)


class Options(BaseModel):
    # The reference page fills in the example, so trying it out there adds no made-up pupil.
    dry_run: bool = Field(
        False,
        description="Change nothing, and say what would happen.",
        json_schema_extra={"example": True},
    )
    class_name: Name = optional("For pupils whose row names no class.", alias="class")
    rename: bool = Field(False, description="Use the roster's spelling of known pupils' names.")
    remove_missing: bool = Field(False, description="Unlisted pupils leave the classes it names.")
    move: bool = optional("Movers leave their old class. By default, as `remove_missing`.")
    leave_others: bool = Field(False, description="Movers leave classes that it does not name.")
    trust: Literal["ids", "names"] = optional("Which to go by, where the two disagree.")
    max_leavers: int = optional(
        "How many may leave a class without joining another. By default "
        f"{importing.USUAL_LEAVERS}, and from each class one pupil or a quarter of it.",
        ge=0,
        le=10**6,
    )


class FileOptions(Options):
    columns: str = optional(
        "What each column holds, such as `family,given,,class`.",
        pattern=f"^{_KIND}(,{_KIND})*$",
        max_length=4000,
    )
    org: SourceId = optional("From a district's files, only the school with this id.")
    encoding: Name = optional("Of a file that is not Unicode, such as `cp1252`.")
    split: list[str] = Field([], description="A class name that stands for one in each year.")
    mixed: list[str] = Field([], description="A class name that is one class of several years.")


class ListedPupil(BaseModel):
    given: str
    family: str
    classes: list[str]


class Skipped(BaseModel):
    row: int
    reason: str


class Missing(BaseModel):
    given: str
    family: str
    name: str = Field(alias="class")


class Moved(BaseModel):
    given: str
    family: str
    old: str = Field(alias="from")
    to: list[str]


class Imported(BaseModel):
    dry_run: bool = Field(description="If true, the counts are of what would happen.")
    created: int = Field(description="Pupils who are new to the school.")
    joined: int = Field(description="Known pupils who join a class.")
    left: int = Field(description="Places in classes that end.")
    changed: int = Field(description="Known pupils who get an id or a name, or come back.")
    classless: int = Field(description="Listed pupils who are in no class.")
    pupils: list[ListedPupil] = Field(description="As they were read.")
    skipped: list[Skipped]
    missing: list[Missing] = Field(description="In a class that it names, but not in the roster.")
    moved: list[Moved] = Field(description="Listed in another class than their own.")
    notes: list[str]


_ERRORS = {
    409: "`ids_and_names_disagree`, `too_many_leavers`, `unclear_leaver`: nothing was changed.",
    415: "`wrong_content_type`.",
    422: "`invalid`, `unreadable`, or a question that `option` answers: `unclear_columns`, "
    "`unclear_encoding`, `several_schools`, `unclear_class`. Nothing was changed.",
}


class _OnlyJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        if request.content_type != "application/json":
            detail = "Send rows as application/json, or files to /api/v1/roster/files."
            raise Problem(415, "wrong_content_type", detail)
        # Millions of empty objects fit in a request, and would take hundreds of megabytes.
        if request.body.count(b"{") + request.body.count(b"[") > 10 * MOST_LISTED_PUPILS:
            raise Problem(413, "too_large", "A roster may have 20,000 rows. This has far more.")
        body = super().parse_body(request)
        if misplaced := isinstance(body, dict) and body.keys() & Options.model_fields.keys():
            name = min(misplaced)
            raise Problem(422, "invalid", f"Give {name} in the address, not in the body.", name)
        return body


api.parser = _OnlyJson()


def _check_upload(request: HttpRequest) -> None:
    """Refuses a truncated upload, or a stray field such as `dry_run`. Django would accept both."""
    if request.content_type != "multipart/form-data":
        detail = "Send files as multipart/form-data, each in the field files."
        raise Problem(415, "wrong_content_type", detail)
    boundary = (request.content_params or {}).get("boundary", "")
    if not request.body.rstrip().endswith(f"--{boundary}--".encode()):
        raise Problem(400, "malformed", "The upload is cut off: it has no closing boundary.")
    if others := {*request.POST, *request.FILES.keys() - {"files"}}:
        detail = "Send each file in the field files, with a file name, and options in the address."
        raise Problem(422, "invalid", f"The field {min(others)[:40]!r} cannot be used. {detail}")


@route("POST", "/roster", Scope.ROSTER, Options, Imported, _ERRORS)
def import_rows(
    request: HttpRequest, options: Query[Options], body: Body[RosterRows]
) -> HttpResponse:
    """Import a roster of rows.

    The same roster again changes nothing. An administrator can undo an import for 7 days.
    """
    listed = []
    for row, each in enumerate(body.pupils, 1):
        classes = tuple(dict.fromkeys(filter(None, each.classes)))
        listed.append(Listed(row, classes=classes, **each.model_dump(exclude={"classes"})))
    return _import(request, importing.from_rows(listed), options, {})


@route("POST", "/roster/files", Scope.ROSTER, FileOptions, Imported, _ERRORS, _check_upload)
def import_files(
    request: HttpRequest, options: Query[FileOptions], files: File[list[UploadedFile]]
) -> HttpResponse:
    """Import a roster from files.

    They may be any that the Import page reads: CSV, a workbook, a OneRoster zip, and so on.
    """
    roster = importing.from_files(
        [(each.name or "", each.read()) for each in files],
        options.encoding or "",
        options.columns.split(",") if options.columns else None,
        options.org or "",
    )
    splits = dict.fromkeys(options.split, True) | dict.fromkeys(options.mixed, False)
    return _import(request, roster, options, splits)


def _import(
    request: HttpRequest, roster: Roster, options: Options, splits: dict[str, bool]
) -> HttpResponse:
    choices = Choices(
        options.rename,
        options.remove_missing,
        options.move,
        options.leave_others,
        options.trust or "",
    )
    asked = importing.Asked(
        choices, splits, options.class_name or "", options.max_leavers, options.dry_run
    )
    return json_response(importing.take_roster(call_of(request), roster, asked))
