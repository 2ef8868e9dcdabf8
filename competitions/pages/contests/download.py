"""Downloads one contest's scores as CSV, with the columns of the contests export."""

from io import BytesIO

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from competitions.contests.access import get_contest
from competitions.exports.contests import CONTEST_COLUMNS, side_rows
from competitions.roster.access import staff_of
from competitions.sheets.csv_file import write_csv
from competitions.sheets.names import file_name


@require_GET
def download(request: HttpRequest, contest_id: int) -> HttpResponse:
    contest, out = get_contest(request, contest_id), BytesIO()
    write_csv(out, CONTEST_COLUMNS, side_rows(contest, staff_of(request).school))
    name = content_disposition_header(True, file_name(contest.name, "scores.csv")) or ""
    return HttpResponse(
        out.getvalue(), "text/csv; charset=utf-8", headers={"Content-Disposition": name}
    )
