"""Reading a link as a chat app does."""

from html.parser import HTMLParser

from django.test import Client

from tests.helpers.statements import counted_statements


class HeadReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags = {}

    def handle_starttag(self, tag, attributes):
        element = dict(attributes)
        if tag == "meta" and "content" in element:
            self.tags[element.get("property") or element["name"]] = element["content"]

    def handle_data(self, text):
        if self.lasttag == "title":
            self.tags.setdefault("title", text)


def crawl(link):
    """The title and meta tags that a link leads to, with no cookie and no write."""
    reader = HeadReader()
    with counted_statements() as statements:
        reader.feed(Client().get(link, follow=True).text)
    assert [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))] == []
    return reader.tags


def words_in(tags):
    """All that a preview could show."""
    return " ".join(tags[name] for name in ("title", "description", "og:title", "og:description"))
