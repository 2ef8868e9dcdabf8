"""Turns one of the guide's Markdown files into HTML, in a school's language."""

import posixpath
import re
import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from competitions.guide import files
from competitions.guide.translating import Translator, has_words

MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
MARKDOWN.enable(["table", "strikethrough", "smartquotes"])


@dataclass
class Section:
    """A heading, and the plain text from there to the next one."""

    level: int
    anchor: str
    heading: str
    text: str = ""


@dataclass
class Article:
    page: str
    sections: list[Section] = field(default_factory=list)
    """The first is the page's title."""
    html: SafeString = field(default_factory=SafeString)
    """Everything below the title."""
    partly_english: bool = False

    @property
    def title(self) -> str:
        return self.sections[0].heading

    @property
    def address(self) -> str:
        return files.address_of(self.page)


def passages(markdown: str) -> list[str]:
    """What there is to translate, in order."""
    found = (_source(inline) for _block, inline in _with_text(MARKDOWN.parse(markdown)))
    return [each for each in found if has_words(each)]


@cache
def article(page: str, language: str) -> Article:
    return render(page, files.markdown_of(page), language)


def render(page: str, markdown: str, language: str) -> Article:
    tokens, translator = MARKDOWN.parse(markdown), Translator(language)
    made, anchors = Article(page), Counter[str]()
    for block, inline in _with_text(tokens):
        english = _plain(inline)
        translated = translator.translate(_source(inline))
        if translated is None:
            made.partly_english = True
            inline.children = _wrap('<span lang="en">', _parse(_source(inline)), "</span>")
        else:
            inline.children = _parse(translated)
        for child in inline.children:
            _point_at_the_app(child, page)
        if block.type == "heading_open":
            # From the English, so that a link is the same in every language.
            block.attrs["id"] = anchor = _anchor(english, anchors)
            made.sections.append(Section(int(block.tag[1]), anchor, _plain(inline)))
        else:
            made.sections[-1].text += f"{_plain(inline)} "
    below_title = [each for token in tokens[3:] for each in _fit_for_the_page(token)]
    made.html = mark_safe(MARKDOWN.renderer.render(below_title, MARKDOWN.options, {}))
    return made


def _with_text(tokens: list[Token]) -> Iterator[tuple[Token, Token]]:
    """Each passage's opening tag, with the token that holds its text."""
    return ((block, inline) for block, inline in pairwise(tokens) if inline.type == "inline")


def _source(inline: Token) -> str:
    return inline.content.replace("\n", " ")


def _parse(passage: str) -> list[Token]:
    return MARKDOWN.parseInline(passage)[0].children or []


def _plain(inline: Token) -> str:
    shown = (each for each in inline.children or [] if each.type in ("text", "code_inline"))
    return "".join(each.content for each in shown)


def _anchor(heading: str, used: Counter[str]) -> str:
    """As GitHub makes it. A repeated heading gets -1, then -2."""
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    repeats = used[anchor]
    used[anchor] += 1
    return f"{anchor}-{repeats}" if repeats else anchor


def _point_at_the_app(token: Token, page: str) -> None:
    """Changes a link to another file, or a picture's file, into its address under /help/."""
    if token.type == "link_open":
        file, mark, heading = str(token.attrs["href"]).partition("#")
        target = posixpath.normpath(f"{page}/../{file}").removesuffix(".md")
        if target in files.PAGES:
            token.attrs["href"] = files.address_of(target + mark + heading)
    elif token.type == "image":
        name = posixpath.basename(str(token.attrs["src"])).removesuffix(".png")
        if path := files.pictures().get(name):
            # With its size known, a picture that loads late does not push a heading off the screen.
            width, height = struct.unpack_from(">II", path.read_bytes(), 16)
            token.attrs.update(src=reverse("help-picture", args=[name]), width=width, height=height)


def _fit_for_the_page(token: Token) -> list[Token]:
    """What may scroll sideways must take the keyboard's focus, and no style may be inline."""
    if token.type == "table_open":
        return [_html('<div class="sideways" tabindex="0">'), token]
    if token.type == "table_close":
        return [token, _html("</div>")]
    if token.type in ("fence", "code_block"):
        return _wrap('<div class="sideways" tabindex="0">', [token], "</div>")
    if token.attrs.pop("style", None) == "text-align:right":
        token.attrs["class"] = "number"
    return [token]


def _wrap(before: str, tokens: list[Token], after: str) -> list[Token]:
    return [_html(before), *tokens, _html(after)]


def _html(markup: str) -> Token:
    return Token("html_inline", "", 0, content=markup)
