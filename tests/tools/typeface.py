"""Rebuilds static/fonts from SIL's Andika (Debian's fonts-sil-andika).

    uv run --with fonttools[woff] python -m tests.tools.typeface FOLDER_OF_TTF_FILES

The whole typeface is 250 KB a weight, too much for a tablet on bad Wi-Fi. Its licence reserves the
name Andika for the unmodified font, so the subsets are renamed.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

NAME = "Oyclass Reader"
OUT = Path(__file__).parents[2] / "static" / "fonts"
# These match the unicode-range lines in static/css/tokens.css.
RANGES = {
    "latin": "20-7E,A0-FF,2013-2014,2018-2019,201C-201D,2026,2212",
    "extended": "100-24F,300-323,1E00-1EFF",
}
NAMING_RECORDS = (1, 3, 4, 6, 16, 18, 21)


def build(source, weight, part):
    font = TTFont(source / f"Andika-{weight}.ttf")
    options = subset.Options(
        hinting=False, name_IDs=["*"], layout_features=["kern", "mark", "ccmp"]
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(RANGES[part]))
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID in NAMING_RECORDS:
            name = NAME.replace(" ", "") if record.nameID == 6 else NAME
            record.string = record.toUnicode().replace("Andika", name)
    font.flavor = "woff2"
    font.save(OUT / f"reader-{weight.lower()}-{part}.woff2")


if __name__ == "__main__":
    for each_weight in ("Regular", "Bold"):
        for each_part in RANGES:
            build(Path(sys.argv[1]), each_weight, each_part)
