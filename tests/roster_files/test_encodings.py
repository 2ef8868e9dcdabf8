"""Turning a file's bytes into text, and choosing another encoding."""

import pytest

from competitions.roster_files.text import ENCODINGS, WrongEncoding, as_text, decode

WESTERN = "Siân O’Hara\r\nÍñigo Ibáñez\r\nJörg Weiß\r\n"
CZECH = "Jiří Dvořák\r\nRůžena Černá\r\n"


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [WESTERN, CZECH, "Tom Ash\r\nUna Birch\r\n"])
def test_unicode_needs_no_choosing_and_nothing_is_assumed(text, saved_as):
    assert decode(text.encode(saved_as), "") == (text, "")


@pytest.mark.parametrize("text", [WESTERN, "Noël", "Tom Ash\n" * 40_000 + "Noël"], ids=len)
def test_anything_else_is_assumed_to_be_windows_1252(text):
    assert decode(text.encode("cp1252"), "") == (text, "cp1252")


@pytest.mark.parametrize("name", ["cp1250", "Windows-1250", "latin2", "mac_latin2", "utf-7"])
def test_any_of_pythons_names_can_be_chosen(name):
    assert decode(CZECH.encode(name), "", name) == (CZECH, "")


@pytest.mark.parametrize("name", ENCODINGS)
def test_every_encoding_on_offer_exists(name):
    assert as_text(b"Tom\n", "", name) == "Tom\n"


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "undefined", "a\0b"])
def test_a_name_that_is_no_encoding_is_refused(name):
    with pytest.raises(WrongEncoding, match="no encoding called"):
        as_text(b"Tom", "", name)


@pytest.mark.parametrize("name", ["utf-8", "ascii", "utf-16"])
def test_an_encoding_that_does_not_fit_the_bytes_is_refused(name):
    with pytest.raises(WrongEncoding, match=f"cannot be read as {name}"):
        as_text("Jiří Dvořák\n".encode("cp1250"), "", name)
