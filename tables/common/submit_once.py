"""Every form acts once. The database's primary key decides which send is the first.

A form includes `common/once.html`, which adds a random token. Its view answers with a redirect
when it has acted, and with a page when it refuses. A later send of the same token and values
never reaches the view: it gets the first one's redirect, with its messages and its login.
"""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme

from tables.common.models import Submission

KEPT = timedelta(days=1)
LONGEST_WAIT = timedelta(seconds=45)
POLL_SECONDS = 0.05
CLEARED_AT_ONCE = 500
FIELD = "once"
UNSURE = (
    "That form was already sent, and the server can't tell whether it went through. "
    "Check before you send it again."
)
# Signatures outlast an upgrade, so this stays the same wherever the code moves.
_SALT = "tables.views.once"


def begin_submission(key: str) -> Submission | None:
    """Claim a key and return None, or else wait for the send that has it and return that.

    One that is returned unfinished has outlasted the wait, as when its server was killed.
    """
    while True:
        earlier = Submission.objects.filter(key=key).first()
        if earlier is None:
            if _claim(key):
                return None
        elif earlier.is_finished or timezone.now() > earlier.sent_at + LONGEST_WAIT:
            return earlier
        else:
            time.sleep(POLL_SECONDS)


def finish_submission(key: str, answer: str = "") -> None:
    """Store a send's answer, for any repeat of it."""
    Submission.objects.filter(key=key).update(is_finished=True, answer=answer)


def release_submission(key: str) -> None:
    """Forget a send that changed nothing, so that it may be tried again."""
    Submission.objects.filter(key=key).delete()


def clear_old_submissions() -> None:
    """Drop some of the sends that are too old to be repeated. The sweeper calls this."""
    old = Submission.objects.filter(sent_at__lt=timezone.now() - KEPT)
    if keys := list(old.values_list("key", flat=True)[:CLEARED_AT_ONCE]):
        Submission.objects.filter(key__in=keys).delete()


def _claim(key: str) -> bool:
    """Store a key, unless another send has just done so."""
    try:
        with transaction.atomic():
            Submission.objects.create(key=key)
    except IntegrityError:
        return False
    return True


class Redirect(NamedTuple):
    """A send's answer: its address, its Set-Cookie lines, and digests of the sender's CSRF cookies.

    Any of them may be a secret, so it is stored under a key that only the same send can supply.
    """

    location: str
    cookies: list[str]
    browsers: list[str]

    def encrypt(self, sent: str) -> str:
        """The answer as it is stored."""
        return _cipher(sent).encrypt(json.dumps(self).encode()).decode()

    @staticmethod
    def decrypt(stored: str, sent: str) -> "Redirect":
        """The stored answer to a send."""
        return Redirect(*json.loads(_cipher(sent).decrypt(stored)))


class OnceMiddleware:
    """Answers a repeated form as its first send was answered. It wraps sessions and CSRF."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        """Wrap the rest of the site."""
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Let the first send through, and any request that has no token."""
        if request.method != "POST" or not request.POST.get(FIELD):
            return self.get_response(request)
        sent = _what_was_sent(request)
        key = _digest(sent)
        if earlier := begin_submission(key):
            if not earlier.answer:
                return _unsure(request)
            return _repeat(request, Redirect.decrypt(earlier.answer, sent))
        response = self.get_response(request)
        if isinstance(response, HttpResponseRedirect):
            finish_submission(key, _redirect_of(request, response).encrypt(sent))
        elif response.status_code >= 500:
            finish_submission(key)
        else:
            release_submission(key)
        return response


def _what_was_sent(request: HttpRequest) -> str:
    """What identifies a send. The same page sent with other values is a new action."""
    values = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    return json.dumps([request.path, values])


def _redirect_of(request: HttpRequest, response: HttpResponseRedirect) -> Redirect:
    """What to keep of an answer. A login changes the CSRF cookie, so a repeat may bring either."""
    name = settings.CSRF_COOKIE_NAME
    renewed = response.cookies.get(name)
    secrets = filter(None, [request.COOKIES.get(name), renewed.value if renewed else None])
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return Redirect(response.url, cookies, browsers=list(map(_digest, secrets)))


def _repeat(request: HttpRequest, first: Redirect) -> HttpResponseBase:
    """The first send's redirect. Its cookies go only to the browser that sent it."""
    response = HttpResponseRedirect(first.location)
    if _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")) in first.browsers:
        for line in first.cookies:
            response.cookies.load(line)
    return response


def _unsure(request: HttpRequest) -> HttpResponseBase:
    """Go back to the form, with a warning, when the first send broke off part-way."""
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    response = HttpResponseRedirect(page if is_ours else "/")
    storage = CookieStorage(request)
    storage.add(messages.WARNING, UNSURE)
    storage.update(response)
    return response


def _digest(text: str) -> str:
    """A keyed hash, from which no password or cookie can be read."""
    return salted_hmac(_SALT, text, algorithm="sha256").hexdigest()


def _cipher(sent: str) -> Fernet:
    """A send's own cipher. The form's token is in its key, and the server keeps that nowhere."""
    key = salted_hmac(f"{_SALT}:answer", sent, algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
