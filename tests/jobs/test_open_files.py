"""Windows cannot delete a file that a download, a virus scanner or Explorer has open."""

import errno
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from competitions.backups.stored import NIGHTS_KEPT, keep_backup, new_path, stored_backups
from competitions.jobs.models import Job
from competitions.jobs.running import expire_jobs
from competitions.privacy.erasure import erase
from competitions.roster.models import Pupil


@contextmanager
def held_open(path):
    unlink = Path.unlink

    def as_on_windows(asked, **options):
        if asked == path:
            raise PermissionError(errno.EACCES, "It is being used by another process")
        unlink(asked, **options)

    with (
        path.open("rb"),
        patch.object(Path, "unlink", unlink if sys.platform == "win32" else as_on_windows),
    ):
        yield


def test_a_child_is_erased_during_a_download_and_the_next_tidying_deletes_the_file(
    school_class, teacher, caplog
):
    pupil = Pupil.objects.first()
    export = Job.objects.create(kind=Job.Kind.EXPORT, school=teacher.school, author=teacher)
    export.path.write_text(pupil.given)
    with held_open(export.path):
        erase(pupil, teacher)
        expire_jobs()
    assert Pupil.objects.get(pk=pupil.pk).erased
    assert f"Could not delete {export.path}" in caplog.text

    later = Job.objects.create(kind=Job.Kind.EXPORT, school=teacher.school, author=teacher)
    later.path.touch()
    draft = later.path.with_name(".0123456789abcdef.part")
    draft.touch()
    expire_jobs()
    assert set(later.path.parent.iterdir()) == {later.path, draft}
    draft.unlink()


def test_a_backup_succeeds_while_an_old_one_is_open_and_the_next_deletes_that(
    transactional_db, clock
):
    for _ in range(NIGHTS_KEPT):
        new_path("nightly").touch()
        clock.go(days=1)
    with held_open(stored_backups()[-1].path):
        keep_backup("nightly")
    assert len(stored_backups()) == NIGHTS_KEPT + 1
    keep_backup("nightly")
    assert len(stored_backups()) == NIGHTS_KEPT
