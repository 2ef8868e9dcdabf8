"""`{% character look %}`, which draws a child's character with no script."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from competitions.rewards.looks import Look

register = template.Library()


@register.simple_tag
def character(look: Look | str, pose: str = "rest") -> SafeString:
    """The character is hidden from screen readers, so put the child's name beside it."""
    if not look:
        return SafeString()
    look, art = Look.read(str(look)), static("art/characters.svg")
    layers = ((art, part, transform) for part, transform in look.layers(pose))
    return format_html(
        '<span class="character" aria-hidden="true">'
        '<svg viewBox="0 0 100 100" data-fur="{}">{}</svg></span>',
        look.colour,
        format_html_join("", '<use href="{}#{}" transform="{}"/>', layers),
    )
