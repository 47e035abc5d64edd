"""The forms on a page, as a browser would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    action: str
    fields: dict = field(default_factory=dict)  # a list of values for each name
    buttons: list = field(default_factory=list)  # each an address, and the field that it adds

    def send(self, client, *, follow=False, **changes):
        return client.post(self.action, self.fields | changes, follow=follow)

    def by_each_button(self):
        return [Form(address, self.fields | adds) for address, adds in self.buttons]


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.links = address, {}, []
        self.form = self.select = self.textarea = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        form, name, kind = self.forms.get(attrs.get("form"), self.form), attrs.get("name"), attrs.get("type")
        if tag == "a" and "href" in attrs:
            self.links.append(urljoin(self.address, attrs["href"]))
        elif tag == "form" and attrs.get("method") == "post":
            self.form = Form(urljoin(self.address, attrs.get("action", "")))
            self.forms[attrs.get("id", len(self.forms))] = self.form
        elif form is None or "disabled" in attrs:
            return
        elif kind == "submit" or (tag == "button" and kind is None):
            address = urljoin(self.address, attrs.get("formaction", form.action))
            form.buttons.append((address, {name: [attrs.get("value", "")]} if name else {}))
        elif tag == "input" and name and kind in ("checkbox", "radio"):
            form.fields.setdefault(name, []).extend([attrs.get("value", "on")] * ("checked" in attrs))
        elif tag == "input" and name:
            form.fields.setdefault(name, []).append(attrs.get("value", ""))
        elif tag == "select":
            self.select = form.fields[name] = []
        elif tag == "option" and (not self.select or "selected" in attrs):
            self.select[:] = [attrs["value"]]
        elif tag == "textarea":
            self.textarea = form.fields[name] = [""]

    def handle_data(self, data):
        if self.textarea:
            self.textarea[0] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.textarea = None
        if tag == "form":
            self.form = None


def _read(page):
    reader = _Reader(page.wsgi_request.get_full_path())
    reader.feed(page.text)
    return reader


def forms_on(page):
    """Those that are sent by POST."""
    return list(_read(page).forms.values())


def form_with(page, field_name):
    (form,) = (each for each in forms_on(page) if field_name in each.fields)
    return form


def links_on(page):
    return _read(page).links
