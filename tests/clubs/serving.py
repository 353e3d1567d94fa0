"""Sending a form to a real server, whose own sockets then hear of the change."""

from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

TOKEN = "t" * 32


def post(server, session, path, **fields):
    body = urlencode({**fields, "csrfmiddlewaretoken": TOKEN}).encode()
    cookies = {"Cookie": f"sessionid={session}; csrftoken={TOKEN}"}
    build_opener(ProxyHandler({})).open(Request(server.url + path, body, cookies)).close()
