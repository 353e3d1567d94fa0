"""Commands that root runs on a site that belongs to another user."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from blackjack_site import environment
from blackjack_site.environment import SettingError, variable

# Where docs/blackjack@.service keeps the data.
SERVICE_FOLDER = Path("/var/lib/blackjack")
SITE_FILES = ("*.sqlite3*", "secret_key", "*.lock", "servers.lock-*")


def check_root_named_the_site(command: str) -> None:
    """Refuse to fall back on root's own data folder where the service's is likely meant."""
    is_named = variable("BLACKJACK_DATA_DIR") or variable("DATABASE_URL")
    if os.geteuid() or environment.IN_CHECKOUT or is_named or command.startswith(("help", "-")):
        return
    if command == "restore" or SERVICE_FOLDER.is_dir():
        raise SettingError(
            f"Run as root, `{command}` would use root's own folder, {environment.data_path()}. "
            "Name the site's folder with BLACKJACK_DATA_DIR, such as "
            f"BLACKJACK_DATA_DIR={SERVICE_FOLDER} for the service."
        )


@contextmanager
def keeping_owner(folder: Path) -> Iterator[None]:
    """Afterwards, give what root has made of the site's files to the site's owner.

    Running as that owner would not do, since a backup is often where only root can read it.
    """
    if os.geteuid():
        yield
        return
    is_new = not folder.exists()
    owner = _owner(folder.parent) if is_new else _owner(folder / "blackjack.sqlite3", folder)
    try:
        yield
    finally:
        if owner:
            files = [path for pattern in SITE_FILES for path in folder.glob(pattern)]
            for path in [folder] * is_new + files:
                _give(path, owner)


def _owner(*paths: Path) -> os.stat_result | None:
    """The status of the first of some paths that belongs to someone other than root."""
    return next((path.stat() for path in paths if path.exists() and path.stat().st_uid), None)


def _give(path: Path, owner: os.stat_result) -> None:
    """Hand over a file of root's, unless it is a link, which could stand for any file at all."""
    with suppress(FileNotFoundError):
        found = path.lstat()
        is_plain = stat.S_ISREG(found.st_mode) and found.st_nlink == 1
        if found.st_uid == 0 and (is_plain or stat.S_ISDIR(found.st_mode)):
            os.lchown(path, owner.st_uid, owner.st_gid)
