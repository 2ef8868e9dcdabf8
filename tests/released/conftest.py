"""What today's code offers. The guards and the recording both read it from here."""

import pytest

from tests.released import api, messages, outputs, routes, variables
from tests.support.released import BACKUPS, restore_into_ours


@pytest.fixture
def offered(request, tmp_path, monkeypatch):
    """A function from a subject to its lines. The subjects that need a database must ask for it."""
    fixture = request.getfixturevalue

    def from_its_backup(release):
        backup = BACKUPS / f"{release}.zip"
        printed = restore_into_ours(backup, fixture("run"), fixture("database_url"), tmp_path)
        monkeypatch.chdir(tmp_path)
        return outputs.outputs(printed)

    def in_a_lesson(release):
        room = fixture("classroom")
        return [*messages.lesson_frames(room), *messages.champions_frame(room)]

    finders = {
        "routes": lambda release: routes.routes(),
        "variables": lambda release: variables.variables(tmp_path),
        "messages": lambda release: messages.declared(),
        "outputs": from_its_backup,
        "frames": in_a_lesson,
    }

    def added_since(subject):
        # Imported here, so that version 1's code can still write its own record.
        from tests.released import since_version_1

        more = {
            "routes": api.served,
            "messages": since_version_1.declared,
            "outputs": since_version_1.outputs,
            "frames": lambda: since_version_1.socket_frames(fixture("classroom")),
        }
        return more.get(subject, tuple)()

    def lines(subject, release):
        found = set(finders[subject](release))
        return sorted(found if release == "version-1" else found.union(added_since(subject)))

    return lines
