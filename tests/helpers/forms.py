"""Sending a page's form as a browser would, hidden fields and all."""

from html.parser import HTMLParser


class Form:
    def __init__(self, client, action):
        self.client, self.action, self.values, self.buttons = client, action, {}, {}

    def send(self, follow=False, **changes):
        return self.client.post(self.action, self.values | changes, follow=follow)


class FormReader(HTMLParser):
    def __init__(self, client, path):
        super().__init__()
        self.client, self.path, self.forms, self.button = client, path, [], None

    def handle_starttag(self, tag, attributes):
        element = dict(attributes)
        kind = element.get("type")
        if tag == "form":
            self.forms.append(Form(self.client, element.get("action") or self.path))
        elif tag == "button":
            self.button, self.label = element, ""
        elif tag == "select":
            self.select = element.get("name")
        elif tag == "option" and "selected" in element:
            self.fill(self.select, element["value"])
        elif kind == "submit":
            self.forms[-1].buttons[element["value"]] = element
        elif tag == "input" and (kind not in ("checkbox", "radio") or "checked" in element):
            self.fill(element.get("name"), element.get("value", "on" * (kind == "checkbox")))

    def handle_data(self, text):
        if self.button is not None:
            self.label += text

    def handle_endtag(self, tag):
        if tag == "button" and self.forms:
            self.forms[-1].buttons[self.label.strip()] = self.button

    def fill(self, name, value):
        if name and self.forms:
            self.forms[-1].values.setdefault(name, []).append(value)


def form_on(client, path, button):
    """The form that a button on a page would send."""
    reader = FormReader(client, path)
    reader.feed(client.get(path).text)
    form = next(form for form in reader.forms if button in form.buttons)
    if name := form.buttons[button].get("name"):
        form.values[name] = form.buttons[button].get("value", "")
    return form
