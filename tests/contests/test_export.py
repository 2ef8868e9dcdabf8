"""A contest's exported rows."""

from datetime import timedelta

from django.core.management import call_command

from tests.support.contest import earn, make_contest, pass_days
from tests.support.office import export, rows
from tests.support.school import make_class, make_school, make_staff


def test_a_row_for_each_side(office, school, teacher, school_class, clock, tmp_path):
    make_class(teacher, 2, "=Elm")
    far = make_staff(make_school("Far School"))
    make_contest(far.school, classes=[make_class(far, 1, name) for name in "AB"])
    first = make_contest(school, name="Cup", days=2)
    for day, stars in ((first.first_day, 500), (first.last_day, 20)):
        earn(school_class, stars, day)
    pass_days(clock, 2)
    make_contest(school, name="Next")
    earn(school_class, 5)

    out = tmp_path / "contests.csv"
    call_command("export", "csv", table="contests", out=out, school=school.name)
    columns = ("contest", "status", "side", "place", "score", "winner", "goes", "stars")
    assert [[row[c] for c in columns] for row in rows(out.read_bytes())] == [
        ["Cup", "closed", "Oak", "1", "420", "1", "16", "3360"],
        ["Cup", "closed", "'=Elm", "", "0", "0", "0", "0"],
        ["Next", "open", "Oak", "1", "5", "0", "8", "40"],
        ["Next", "open", "'=Elm", "", "0", "0", "0", "0"],
    ]
    later = export(office, "contests", first=first.last_day + timedelta(1))
    assert [row["contest"] for row in rows(later)] == ["Next", "Next"]
