"""`{% form_guard %}`, which every POST form has in place of `{% csrf_token %}`."""

import secrets
from collections.abc import Mapping

import msgspec
from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from competitions.saving.edits import SHOWN, ShownValue
from competitions.saving.receipts import FORM_KEY

register = template.Library()


@register.simple_tag(takes_context=True)
def form_guard(
    context: template.Context, shown: Mapping[str, ShownValue] | None = None
) -> SafeString:
    """`shown` is an `Edit`'s, or the facts that the view gives to `is_stale`."""
    hidden = [(FORM_KEY, secrets.token_urlsafe(16))]
    if shown:
        hidden.append((SHOWN, msgspec.json.encode(shown).decode()))
    fields = format_html_join("", '<input type="hidden" name="{}" value="{}">', hidden)
    return mark_safe(CsrfTokenNode().render(context)) + fields
