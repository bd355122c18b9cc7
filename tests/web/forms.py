"""A page's form, filled in and sent as a browser with no JavaScript would."""

import io

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict


class Form:
    def __init__(self, client, reply):
        self.client, self.reply = client, reply
        self.page = BeautifulSoup(reply.text, "html.parser")
        self.form = self.page.select_one("#paste, #entry")
        self.fields = MultiDict()
        for field in self.form.select("input:not([type=file]), textarea") if self.form else []:
            if field.name == "textarea":
                self.fields.add(field["name"], field.text.removeprefix("\n"))
            elif field.get("type") != "checkbox" or field.has_attr("checked"):
                self.fields.add(field["name"], field["value"])

    @classmethod
    def at(cls, client, path, **query):
        return cls(client, client.get(path, query_string=query))

    def __getitem__(self, name):
        return self.fields[name]

    def typed(self, **values):
        for name, value in values.items():
            self.fields[name] = value
        return self

    def upload(self, *contents):
        data = self.fields.copy()
        for content in contents:
            data.add("file", (io.BytesIO(content.encode() if isinstance(content, str) else content), "in"))
        return Form(self.client, self.client.post(self.form["action"], data=data))

    def press(self, label):
        button = self.form.find("button", string=label)
        assert button, f"No {label} in {self.form.get_text(' ', strip=True)}"
        form = self.page.find(id=button["form"]) if button.has_attr("form") else self.form
        data = self.fields.copy() if form is self.form else MultiDict()
        if button.has_attr("name"):
            data.add(button["name"], button["value"])
        return Form(self.client, self.client.post(button.get("formaction", form["action"]), data=data))

    def follow(self, selector):
        return Form(self.client, self.client.get(self.page.select_one(selector)["href"]))
