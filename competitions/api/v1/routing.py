"""What every route shares: its scope, its errors, and refusing a parameter that it lacks."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, TypeVar, cast

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.security import HttpBearer
from pydantic import BaseModel, Field

from competitions.api.calls import admit
from competitions.api.models import ApiCall, Scope
from competitions.api.problems import Problem
from competitions.roster.models import School

M = TypeVar("M", bound=Model)
View = TypeVar("View", bound=Callable[..., Any])
Check = Callable[[HttpRequest], None]
LARGEST_ID = 10**15

api = NinjaAPI(title="oyclass", version="1", openapi_url=None, docs_url=None)


class Error(BaseModel):
    error: str = Field(description="A code that does not change, such as `missing_scope`.")
    detail: str = Field(description="The cause and what to do, for a person.")
    option: str | None = Field(description="The parameter to give or correct, if there is one.")


ERRORS = {
    400: "`malformed`, `wrong_host`: the request cannot be read.",
    401: "`no_token`, `unknown_token`, `revoked_token`.",
    403: "`missing_scope`.",
    404: "`not_found`: the school has nothing with that id.",
    405: "`wrong_method`.",
    413: "`too_large`: more than 12 MB, or 100 files.",
    422: "`invalid`: a parameter or a row is wrong.",
    429: "`throttled`: wait for the seconds in `Retry-After`.",
    500: "`server_error`.",
    503: "`busy`: wait for the seconds in `Retry-After`.",
}


class Token(HttpBearer):
    """Ninja calls this before it reads the parameters and the body."""

    def __init__(self, scope: Scope, parameters: type[BaseModel], check: Check | None) -> None:
        super().__init__()
        self.scope, self.check = scope, check
        fields = parameters.model_fields.items()
        self.repeatable = {f.alias or name: f.annotation == list[str] for name, f in fields}

    def __call__(self, request: HttpRequest) -> ApiCall:
        """Replaces Ninja's header parsing, which would not say why it refused."""
        return self.authenticate(request, "")

    def authenticate(self, request: HttpRequest, token: str) -> ApiCall:
        call = admit(request, self.scope)
        # Ninja ignores unknown parameters, so a mistyped `dryrun=true` would really import.
        for name, values in request.GET.lists():
            if name not in self.repeatable:
                near = get_close_matches(name[:40], self.repeatable, 1)
                known = ", ".join(self.repeatable)
                detail = f"There is no parameter {name[:40]!r}. This route takes {known}."
                raise Problem(422, "invalid", detail, near[0] if near else None)
            if len(values) > 1 and not self.repeatable[name]:
                raise Problem(422, "invalid", f"Give {name} only once.", name)
        if self.check:
            self.check(request)
        return call


def route(
    method: str,
    path: str,
    scope: Scope,
    parameters: type[BaseModel],
    answer: type[BaseModel],
    errors: dict[int, str] | None = None,
    check: Check | None = None,
) -> Callable[[View], View]:
    """Registers a route. The view's docstring is its summary and description in the reference."""

    def add(view: View) -> View:
        summary, _gap, more = (view.__doc__ or "").partition("\n\n")
        described = ERRORS | (errors or {})
        responses: dict[int, Any] = {code: {"description": t} for code, t in described.items()}
        for code in (429, 503):
            responses[code]["headers"] = {"Retry-After": {"schema": {"type": "integer"}}}
        api.api_operation(
            [method],
            path,
            auth=Token(scope, parameters, check),
            response={200: answer, **dict.fromkeys(described, Error)},
            operation_id=view.__name__,
            summary=summary.rstrip("."),
            description=f"{' '.join(more.split())} Needs the scope `{scope}`.".strip(),
            by_alias=True,
            tags=[scope.value],
            openapi_extra={"responses": responses},
        )(view)
        return view

    return add


def call_of(request: HttpRequest) -> ApiCall:
    return cast("ApiCall", request.auth)  # type: ignore[attr-defined]


def school_of(request: HttpRequest) -> School:
    return call_of(request).token.school


def find(rows: QuerySet[M], pk: int, kind: str) -> M:
    """The row with this id, or a 404. `rows` must be limited to the token's school."""
    if found := rows.filter(pk=pk).first():
        return found
    raise Problem(404, "not_found", f"This school has no {kind} {pk}.", f"{kind}_id")


def _to_the_gateway(request: HttpRequest, error: Any) -> Any:
    if isinstance(error, ValidationError):
        faults = [(each["loc"], each["msg"]) for each in error.errors]
        told = [f"{_place(where)}: {what}" for where, what in faults[:10]]
        more = f"; and {len(faults) - len(told)} more" if len(faults) > len(told) else ""
        where = faults[0][0]
        option = str(where[1]) if where[0] in ("query", "path") and len(where) > 1 else None
        raise Problem(422, "invalid", f"{'; '.join(told)}{more}.", option)
    if isinstance(error, HttpError):
        cause = error.__cause__
        if isinstance(cause, Problem):
            raise cause
        raise Problem(error.status_code, "malformed", f"The body is not JSON: {cause or error}.")
    raise error


def _place(where: tuple[str | int, ...]) -> str:
    """Such as `pupils[3].given`. A body's path starts with the name of the view's argument."""
    steps = where[2:] if where[0] == "body" else where[1:]
    text = "".join(f"[{s}]" if isinstance(s, int) else f".{s[:40]}" for s in steps)
    return text.lstrip(".") or f"the {where[0]}"


for _kind in list(api._exception_handlers):
    api.add_exception_handler(_kind, _to_the_gateway)
