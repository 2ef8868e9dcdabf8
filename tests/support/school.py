"""Made-up schools, classes and lessons, built through the product's own functions."""

from itertools import count

from django.conf import settings

from competitions.enrolling.enrol import enrol
from competitions.lessons.joining import admit, put_on_tablet
from competitions.lessons.models import Attendance, Device
from competitions.matches.starting import start_game
from competitions.roster.grouping import todays_pairs
from competitions.roster.models import SchoolClass, Staff, Teaching
from competitions.roster.set_up import new_school
from competitions.roster_files.reader import Listed
from games.registry import GAMES

_numbers = count(1)


def make_school(name="Hill School", time_zone="UTC"):
    """A school in the source's own language, so that tests see untranslated text."""
    school = new_school(name, time_zone)
    school.language = settings.LANGUAGE_CODE
    school.save()
    return school


def make_staff(school, role=Staff.Role.TEACHER):
    return Staff.objects.create(
        school=school, username=f"{role}{next(_numbers)}", name="A Teacher", role=role
    )


def add_pupils(school_class, names):
    listed = [Listed(0, *name.split(" ", 1)) for name in names]
    return enrol(school_class, listed)


def make_class(teacher, size=8, name="Oak"):
    school_class = SchoolClass.objects.create(school=teacher.school, name=name)
    Teaching.objects.create(staff=teacher, school_class=school_class)
    add_pupils(school_class, [f"Given{n:03} Family{n:03}" for n in range(size)])
    return school_class


def pair_ids(school_class):
    return [[pupil.pk for pupil in pair.pupils] for pair in todays_pairs(school_class)]


def put_on_tablets(lesson, groups):
    """One tablet for each group of pupil ids. Returns each device and its cookie's token."""
    tablets = [admit(lesson) for _ in groups]
    for (device, _token), group in zip(tablets, groups, strict=True):
        put_on_tablet(lesson, device.pk, group)
    return tablets


def fill_tablets(lesson, groups):
    """A bulk `put_on_tablets`, for many tablets whose cookies the test does not need."""
    devices = Device.objects.bulk_create(
        Device(lesson=lesson, token_hash=f"unused-{next(_numbers)}") for _ in groups
    )
    Attendance.objects.bulk_create(
        Attendance(lesson=lesson, pupil_id=pupil, device=device, arrival=next(_numbers))
        for device, group in zip(devices, groups, strict=True)
        for pupil in group
    )


def start(lesson, slug, in_teams=False, table_size=4, **options):
    game = GAMES[slug]
    rules = game.rules.resolve({"practice": False, **options})
    return start_game(lesson, game, rules, in_teams, table_size)
