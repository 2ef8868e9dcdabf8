"""An open page for Django's test client, whose forms can be sent as a browser would send them."""

from functools import cached_property
from urllib.parse import urljoin

from bs4 import BeautifulSoup


class Tab:
    """Gets `path` with Django's test `client`, or wraps a `response` that came from that path."""

    def __init__(self, client, path, response=None):
        self.client, self.path = client, path
        self.response = response or client.get(path, follow=True)
        if getattr(self.response, "redirect_chain", None):
            self.path = self.response.redirect_chain[-1][0]

    @cached_property
    def page(self):
        return BeautifulSoup(self.response.text, "html.parser")

    @property
    def notices(self):
        return " ".join(" ".join(each.get_text(" ") for each in self.page(class_="notice")).split())

    def buttons(self):
        """The enabled buttons that submit a POST form."""
        return [
            button
            for button in self.page("button")
            if button.get("type") != "button" and not button.has_attr("disabled")
            if (form := self.form_of(button)) and form.get("method") == "post"
        ]

    def form_of(self, control):
        named = control.get("form")
        return self.page.find("form", id=named) if named else control.find_parent("form")

    def button(self, words):
        """Finds a button by its text, or by "name=value"."""
        return next(
            each
            for each in self.buttons()
            if words in (each.get_text().strip(), f"{each.get('name')}={each.get('value', '')}")
        )

    def controls(self, form):
        return [
            each
            for each in self.page(["input", "select", "textarea"])
            if each.get("name") and not each.has_attr("disabled") and self.form_of(each) is form
        ]

    def value(self, name, form=None):
        """A field's values. Give `form` if two forms on the page have a field of that name."""
        found = self.controls(form) if form else self.page(attrs={"name": name})
        return [v for each in found if each["name"] == name for v in _values(each)]

    def request(self, button, typed=None):
        """The address and fields that a button would post. A None in `typed` unticks a field."""
        button = self.button(button) if isinstance(button, str) else button
        form, fields = self.form_of(button), {}
        for each in self.controls(form):
            fields.setdefault(each["name"], []).extend(_values(each))
        assert not (typed or {}).keys() - fields.keys(), "the form has no such field"
        if button.get("name"):
            fields[button["name"]] = [button.get("value", "")]
        fields |= typed or {}
        address = urljoin(self.path, button.get("formaction") or form.get("action") or "")
        return address, {name: value for name, value in fields.items() if value not in (None, [])}

    def press(self, button, typed=None):
        """Returns the next page. This `Tab` is unchanged, so it can be pressed again as a stale
        page.
        """
        address, fields = self.request(button, typed)
        return Tab(self.client, address, self.client.post(address, fields, follow=True))


def _values(control):
    if control.name == "textarea":
        return [control.get_text().removeprefix("\n").replace("\n", "\r\n")]
    if control.name == "select":
        chosen = control("option", selected=True) or control("option")[:1]
        return [each.get("value", each.get_text()) for each in chosen]
    if control.get("type") in ("checkbox", "radio"):
        return [control.get("value", "on")] if control.has_attr("checked") else []
    return [] if control.get("type") == "file" else [control.get("value", "")]
