"""Where the site keeps its data, and the secret key that lives there."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists() and (PACKAGE.parent / "templates").is_dir()


def data_folder() -> Path:
    """The folder for the database and the secret key, made if it is missing."""
    default = PACKAGE.parent / "data" if IN_CHECKOUT else user_data_path("blackjack", False)
    folder = Path(os.environ.get("BLACKJACK_DATA_DIR") or default).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The site's secret key, made on first use and readable by its owner alone."""
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
