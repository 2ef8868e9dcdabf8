"""A program written for any release still works."""

import re

import pytest

from tests.released import commands, variables
from tests.released.promises import RELEASES, broken, explained, recorded
from tests.released.python_names import Source
from tests.support.server import ROOT

every_release = pytest.mark.parametrize("release", RELEASES)


def assert_kept(release, breaks):
    if breaks:
        pytest.fail(explained(release, breaks), pytrace=False)


def test_version_1_is_among_the_releases():
    assert "version-1" in RELEASES


@every_release
def test_its_python_names_and_parameters_still_work(release):
    assert_kept(release, list(Source(ROOT).broken(recorded(release, "python"))))


@every_release
def test_its_command_lines_are_still_taken(release):
    refusals = {line: commands.refusal(line) for line in recorded(release, "commands")}
    assert_kept(release, [f"oyclass {line}: {why}" for line, why in refusals.items() if why])


@every_release
@pytest.mark.parametrize("subject", ["routes", "variables", "messages"])
def test_what_it_declared_is_still_there(release, subject, offered):
    assert_kept(release, broken(recorded(release, subject), offered(subject, release)))


@every_release
@pytest.mark.parametrize("subject", ["outputs", "frames"])
def test_what_it_printed_exported_and_sent_is_still_there(release, subject, offered, database_url):
    assert_kept(release, broken(recorded(release, subject), offered(subject, release)))


def test_every_documented_variable_has_a_sample_for_the_next_release():
    manual = (ROOT / "docs/office/server.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == set(variables.SAMPLES)
