"""A page that stays open while other things happen, and its forms as a browser would send them."""

from functools import cached_property
from urllib.parse import urljoin

from bs4 import BeautifulSoup


class Tab:
    """`client` is Django's test client. Name the `path` when a response is to be shown."""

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
        """Those that send a form with POST."""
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
        """By its words, or as "name=value"."""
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
        """Two forms on a page may each have a field of that name."""
        found = self.controls(form) if form else self.page(attrs={"name": name})
        return [v for each in found if each["name"] == name for v in _values(each)]

    def request(self, button, typed=None):
        """The address and the fields. A field that is typed as None is unticked."""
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
        """Returns the next page. This one stays as it was, as after Back or in a second tab."""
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
