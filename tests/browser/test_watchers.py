"""The two checks that run in every other browser test can really fail."""

import pytest

from tests.support.browser import inspect
from tests.support.server import eventually

PAGE = '<!doctype html><html lang="en"><title>A page</title><main>{}</main></html>'


def test_axe_fails_a_page_that_a_child_could_not_use(screens):
    page = screens.open()
    page.set_content(PAGE.format("<h1>Hello</h1>"))
    inspect(page, "plain")
    page.set_content(PAGE.format('<button></button><p style="color: #ddd">Faint</p>'))
    with pytest.raises(AssertionError, match=r"(?s)button-name.*color-contrast"):
        inspect(page, "faulty")


def test_a_scripts_errors_and_breaches_of_the_security_policy_are_kept(screens):
    page = screens.open()
    scripts = """
        <script>console.error("logged"); throw new Error("thrown")</script>
        <script>Promise.reject(new Error("rejected"))</script>
        <meta http-equiv="Content-Security-Policy" content="script-src 'none'">
        <script>void 0</script>
    """
    page.set_content(scripts)
    # Playwright delivers events only while it is being called.
    eventually(lambda: page.title() or len(screens.errors) >= 4)
    heard = " ".join(screens.errors)
    screens.errors.clear()
    for word in ("logged", "thrown", "rejected", "Content Security Policy"):
        assert word in heard
