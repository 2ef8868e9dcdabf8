"""The demo school. Every pupil in it is made up."""

from datetime import timedelta
from itertools import cycle

from django.db import transaction

from competitions.demo.api import add_token
from competitions.demo.links import add_links
from competitions.demo.plans import add_plans
from competitions.demo.staff import add_invitations
from competitions.demo.term import WEEKS
from competitions.enrolling.enrol import enrol
from competitions.roster.models import Pupil, School, SchoolClass, Staff, Teaching, Term
from competitions.roster_files.reader import Listed

USERNAME = "demo"

_HOUSES = (
    ("Dragon", "dragon", "green"),
    ("Eagle", "eagle", "yellow"),
    ("Lion", "lion", "red"),
    ("Shark", "shark", "blue"),
)
_CLASSES = {
    ("Maple (made-up pupils)", "2"): "Ada Quill, Al Finch, Amara Lark, Ben Wren, Chloé Marsh, "
    "Dev Heron, Eli Brook, Farah Reed, Gus Thorn, Hana Vale, Idris Moss, Jun Birch, Kofi Stone, "
    "Lena Frost, Mateo Field, Nia Rowan, Omar Dale, Pia O'Fern, Quinn Ash, Rosa Glen, Sam Bay, "
    "Sam Cove, Tariq Pine, Uma Ridge, Vĩnh Lake, Wren Holt, Yusuf Elm, Zoë Heath",
    ("Willow (made-up pupils)", "4"): "Aiko Dune, Bram Tarn, Cleo Sedge, Dara Fell, Emre Cliff, "
    "Fia Yarrow, Gil Sorrel, Hugo Teal, Ines Laurel, Jai Alder, Kit Briar, Lior Cedar, "
    "Mina Hazel, Noor Linden, Otto Spruce",
}


@transaction.atomic
def ensure_demo_school(password: str) -> None:
    """Makes the school on first use, with its term still to play. After that, it is left alone."""
    if School.objects.filter(is_demo=True).exists():
        return
    if Staff.objects.filter(username=USERNAME).exists():
        raise ValueError(f"a real account is called {USERNAME!r}; use another OYCLASS_DATA_DIR")
    school = School.objects.create(
        name="Demo School (made-up pupils)", is_demo=True, demo_weeks_left=WEEKS
    )
    today = school.today()
    first_day = today - timedelta(weeks=WEEKS + 1)
    Term.objects.create(
        school=school, name="Demo term", first_day=first_day, last_day=today + timedelta(weeks=8)
    )
    teacher = Staff(
        school=school, username=USERNAME, name="Demo teacher", role=Staff.Role.ADMINISTRATOR
    )
    teacher.set_password(password)
    teacher.save()

    houses = cycle([school.houses.create(name=n, mascot=m, colour=c) for n, m, c in _HOUSES])
    for (name, grade), names in _CLASSES.items():
        school_class = SchoolClass.objects.create(school=school, name=name, grade=grade)
        Teaching.objects.create(staff=teacher, school_class=school_class)
        halves = (whole.split() for whole in names.split(", "))
        listed = [Listed(0, given, family) for given, family in halves]
        pupils = enrol(school_class, listed)
        school_class.enrolments.update(joined_on=first_day)
        for pupil in pupils:
            pupil.house = next(houses)
        Pupil.objects.bulk_update(pupils, ["house"])
    add_links(school)
    add_plans(teacher)
    add_token(teacher)
    add_invitations(teacher)
