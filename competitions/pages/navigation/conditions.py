"""Who is shown a link, and what it carries. A view still checks access for itself."""

from django.template import Context

from games.tables_check import TablesCheck


def is_staff(context: Context) -> bool:
    """A supply teacher is not: they only lead lessons."""
    return not context["user"].is_supply


def is_administrator(context: Context) -> bool:
    return bool(context["user"].is_administrator)


def runs_the_laptop(context: Context) -> bool:
    return bool(context["runs_the_laptop"]())


def class_is_open(context: Context) -> bool:
    return not context["school_class"].closed_on


def is_old_enough_for_tables(context: Context) -> bool:
    return context["school_class"].grade not in TablesCheck.too_young


def period(context: Context) -> str:
    span = context.get("span")
    return f"period={span.key}" if span else ""


def report_filters(context: Context) -> str:
    """One report's filters and pupil stay chosen in the next."""
    query, pupil = context.get("query"), context.get("pupil")
    if not query:
        return period(context)
    return f"{query}&pupil={pupil.pk}" if pupil else str(query)
