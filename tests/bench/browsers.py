"""A newcomer's browser: it loads a page with all its scripts and styles, and sends forms."""

import asyncio
import re
from html.parser import HTMLParser
from itertools import count
from urllib.parse import urljoin

from aiohttp import ClientSession, CookieJar, TCPConnector

# A browser fetches the home screen's icon only to install the site.
ASSET = re.compile(r'(?<!"apple-touch-icon" )(?:href|src)="(/static/[^"#]+)')
IMPORT = re.compile(r'(?:from |import |@import url\()"([^"]+\.(?:js|css))"')
_visitors = count(1)


class Forms(HTMLParser):
    """For each button's text, the address and the fields that pressing it sends."""

    def __init__(self, page):
        super().__init__()
        self.buttons, self._action, self._fields, self._button = {}, "", {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        field = {values["name"]: values.get("value") or ""} if "name" in values else {}
        if tag == "form":
            self._action, self._fields = values.get("action", ""), {}
        elif tag == "input" and values.get("type") == "hidden":
            self._fields |= field
        elif tag == "button":
            self._button = (self._action, self._fields | field)

    def handle_data(self, text):
        if self._button and text.strip():
            self.buttons.setdefault(text.strip(), self._button)
            self._button = None


class Browser:
    def __init__(self, url, session=None):
        number = next(_visitors)
        self.url, self.page, self.loaded = url, "", set()
        self.http = ClientSession(
            connector=TCPConnector(limit=6),
            cookie_jar=CookieJar(unsafe=True),
            cookies={"sessionid": session} if session else {},
            headers={"X-Forwarded-For": f"10.{number >> 16}.{number >> 8 & 255}.{number & 255}"},
            raise_for_status=True,
        )

    @property
    def session(self):
        return next(c.value for c in self.http.cookie_jar if c.key == "sessionid")

    async def open(self, path):
        await self._show(await self.http.get(urljoin(self.url, path)))

    async def press(self, button, **typed):
        action, fields = Forms(self.page).buttons[button]
        await self._show(await self.http.post(urljoin(self.url, action), data=fields | typed))

    async def _show(self, response):
        self.url, self.page = str(response.url), await response.text()
        await self._load(self.url, ASSET.findall(self.page))

    async def _load(self, base, paths):
        new = {urljoin(base, path) for path in paths} - self.loaded
        self.loaded |= new
        await asyncio.gather(*map(self._load_one, new))

    async def _load_one(self, url):
        body = await (await self.http.get(url)).read()
        if url.endswith((".js", ".css")):
            await self._load(url, IMPORT.findall(body.decode()))

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        await self.http.close()
