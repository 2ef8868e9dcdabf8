"""The secret code in a child's home link, which a family with no camera can type.

It is stored unhashed, so that a teacher can print a slip again.
"""

import re
import secrets

_SIGNS = "abcdefghjkmnpqrstuvwxyz23456789"
"""Letters and digits that are hard to mistake for each other."""
LENGTH = 20
"""20 characters from 31 give 99 random bits."""


def new_code() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(LENGTH))


def in_fours(code: str) -> str:
    return "-".join(code[at : at + 4] for at in range(0, len(code), 4))


def code_in(text: str) -> str:
    """Extracts the code from a pasted link or typed text, ignoring case, spaces and dashes."""
    return re.sub(r"[^a-z0-9]", "", text.rpartition("#")[2].lower())
