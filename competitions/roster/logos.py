"""Converts a school's uploaded logo to a small PNG for its certificates."""

import warnings
from io import BytesIO
from typing import IO, TYPE_CHECKING

from django.utils.translation import gettext as _

from competitions.web.errors import Cannot

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
KEPT_SIDE = 600
"""In pixels. That is 300 to the inch on a certificate."""
LONGEST_SIDE = 4096
"""In pixels. Decoding takes four bytes a pixel, and only a JPEG can be decoded at reduced size."""
MOST_MEGAPIXELS = 64
"""The limit for a JPEG's full size."""
_PALEST = 240
"""A grey level from 0 to 255. Anything paler cannot be seen on white paper."""


def read_logo(file: IO[bytes]) -> bytes:
    # Imported here, so that Pillow takes no memory until someone uploads a logo.
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            opened = Image.open(file, formats=FORMATS)
        pixels = opened.width * opened.height
        opened.draft(None, (KEPT_SIDE, KEPT_SIDE))
        if pixels > MOST_MEGAPIXELS * 10**6 or max(opened.size) > LONGEST_SIDE:
            raise _too_large()
        ImageOps.exif_transpose(opened, in_place=True)
        picture = _without_margins(_in_colour(opened))
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise _too_large() from None
    except UnidentifiedImageError:
        raise Cannot(_unreadable(file)) from None
    except (OSError, SyntaxError, ValueError):
        raise Cannot(
            _("This picture is damaged. Save it again, and upload the new copy.")
        ) from None
    picture.thumbnail((KEPT_SIDE, KEPT_SIDE))
    on_paper = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    if not any(on_paper.convert("L").histogram()[:_PALEST]):
        raise Cannot(_("This logo is white, so it would not show on paper. Choose a darker one."))
    out = BytesIO()
    picture.info.clear()
    picture.save(out, "PNG")
    return out.getvalue()


def _in_colour(picture: "Image") -> "Image":
    if picture.mode.startswith("I"):
        # Sixteen bits of grey would otherwise be cut off at 255, and come out white.
        picture = picture.point(lambda grey: grey / 256).convert("L")
    return picture if picture.mode == "RGBA" else picture.convert("RGBA")


def _without_margins(picture: "Image") -> "Image":
    """Crops transparent margins."""
    box = picture.getbbox()
    return picture if box in (None, (0, 0, *picture.size)) else picture.crop(box)


def _too_large() -> Cannot:
    text = _("This picture is too large. Save it at %(most)s pixels a side or fewer.")
    return Cannot(text % {"most": LONGEST_SIDE})


def _unreadable(file: IO[bytes]) -> str:
    file.seek(0)
    start = file.read(2048)
    if b"<svg" in start or start.startswith((b"%PDF", b"%!PS")):
        return _(
            "An SVG, PDF or EPS file cannot be used. Export it as a PNG, or open it and take a "
            "screenshot, and upload that."
        )
    return _("This is not a PNG, JPEG, GIF, WebP or BMP picture. Save it as one of those.")
