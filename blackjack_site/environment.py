"""What the operator's variables say about the data folder, the secret key and the address."""

import os
import re
import secrets
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists() and (PACKAGE.parent / "templates").is_dir()
SHORTEST_KEY = 50
DEFAULT_PORTS = {"http": 80, "https": 443}
ORIGIN = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(:(?P<port>[0-9]{1,5}))?/?"
)


class SettingError(ImproperlyConfigured):
    """The site can't run as it is set up. The text says what to change, and holds no secret."""


def variable(name: str) -> str:
    """An environment variable, or "" if it is not set."""
    return os.environ.get(name, "").strip()


def listed(name: str) -> list[str]:
    """The items of a variable that holds several, separated by commas."""
    return [item.strip() for item in variable(name).split(",") if item.strip()]


def choice(name: str, *choices: str) -> str:
    """A variable that is one of some words, by default the first."""
    value = variable(name).lower() or choices[0]
    if value not in choices:
        raise SettingError(f"{name} is {value!r}. Set it to one of: {', '.join(choices)}.")
    return value


def count(name: str) -> int | None:
    """A variable that is a whole number from 1, if it is set."""
    value = variable(name)
    if value and not re.fullmatch("[1-9][0-9]{0,8}", value):
        raise SettingError(f"{name} is {value!r}. Set it to a whole number from 1, or unset it.")
    return int(value) if value else None


def data_path() -> Path:
    """Where the database and the secret key belong."""
    default = PACKAGE.parent / "data" if IN_CHECKOUT else user_data_path("blackjack", False)
    return Path(variable("BLACKJACK_DATA_DIR") or default).expanduser().resolve()


def data_folder() -> Path:
    """The data folder, made if it is missing."""
    folder = data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder


def unwritable(folder: Path, error: OSError) -> SettingError:
    """The refusal of a data folder that can't be used."""
    return SettingError(
        f"The data folder {folder} can't be written to ({error.strerror}). "
        "Set BLACKJACK_DATA_DIR to a folder that this user owns, on a disk with room."
    )


def secret_key(folder: Path) -> str:
    """The key given to the site, or else its own: made on first use, for its owner's eyes only."""
    given = variable("BLACKJACK_SECRET_KEY")
    if given and (len(given) < SHORTEST_KEY or len(set(given)) < 5):
        raise SettingError(
            f"BLACKJACK_SECRET_KEY needs at least {SHORTEST_KEY} random characters. Make one with: "
            "python3 -c 'import secrets; print(secrets.token_urlsafe(50))'"
        )
    if given:
        return given
    path = folder / "secret_key"
    try:
        with FileLock(folder / "secret_key.lock"):
            if not path.exists() or not path.read_text().strip():
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(SHORTEST_KEY))
            return path.read_text().strip()
    except OSError as error:
        raise unwritable(folder, error) from None


def public_origins() -> list[str]:
    """The origins in BLACKJACK_URL, each written as a browser writes it."""
    return [_origin(url) for url in listed("BLACKJACK_URL")]


def _origin(url: str) -> str:
    """One origin, in lower case and without its scheme's usual port."""
    match = ORIGIN.fullmatch(url.lower())
    if not match or not 0 < int(match["port"] or 1) < 2**16 or match["host"] in ("0.0.0.0", "[::]"):
        raise SettingError(
            f"BLACKJACK_URL holds {re.sub('[^/]*@', '...@', url)!r}, which is not a public origin. "
            "Give the address that players type, with http:// or https:// and no path, such as "
            "https://blackjack.example.org. Separate several with commas."
        )
    usual = DEFAULT_PORTS[match["scheme"]]
    port = int(match["port"] or usual)
    return f"{match['scheme']}://{match['host']}" + ("" if port == usual else f":{port}")


def host_of(origin: str) -> str:
    """An origin's host, as ALLOWED_HOSTS writes it."""
    return re.sub(r":[0-9]+$", "", urlsplit(origin).netloc)


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    """The addresses whose forwarding headers are believed."""
    try:
        return [ip_network(item, strict=False) for item in listed("BLACKJACK_PROXIES")]
    except ValueError as error:
        raise SettingError(
            f"BLACKJACK_PROXIES: {error}. Give the address or network of each proxy, "
            "such as 127.0.0.1, separated by commas."
        ) from None
