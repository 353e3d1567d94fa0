import os
import tempfile

# Tests never touch the data of a site that runs from this checkout.
_folder = tempfile.TemporaryDirectory(prefix="blackjack-tests-")
os.environ["BLACKJACK_DATA_DIR"] = _folder.name
# Nor do they take on its address, or send its mail.
for _name in ("BLACKJACK_URL", "BLACKJACK_PROXIES", "BLACKJACK_DEBUG", "EMAIL_URL"):
    os.environ.pop(_name, None)
os.environ.pop("BLACKJACK_PLACES", None)

from blackjack_site.settings import *  # noqa: E402, F403
from blackjack_site.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that a real server can share it with the test.
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
