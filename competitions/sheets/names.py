"""What a downloaded file is called."""

from django.utils.text import slugify


def file_name(about: str, ending: str) -> str:
    """`about` is a user's text, and only its letters and digits are kept."""
    return f"{slugify(about, allow_unicode=True)[:60] or 'oyclass'}-{ending}"
