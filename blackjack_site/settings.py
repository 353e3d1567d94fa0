"""Django's settings, worked out from the environment. docs/hosting.md explains each variable."""

from urllib.parse import urlsplit

import django_stubs_ext
import environ

from blackjack_site.account_settings import *  # noqa: F403
from blackjack_site.environment import IN_CHECKOUT, PACKAGE, data_folder, secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA_DIR = data_folder()
SECRET_KEY = secret_key(DATA_DIR)
DEBUG = env.bool("BLACKJACK_DEBUG", default=False)
PUBLIC_ORIGINS = [url.strip().rstrip("/") for url in env.list("BLACKJACK_URL", default=[])]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *(urlsplit(o).hostname for o in PUBLIC_ORIGINS)]
CSRF_TRUSTED_ORIGINS = PUBLIC_ORIGINS

BET_SECONDS: float = 15
DECISION_SECONDS: float = 30

INSTALLED_APPS = [
    "daphne",
    "tables",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tables.views.time_zones.TimeZoneMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "blackjack_site.urls"
ASGI_APPLICATION = "blackjack_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(PACKAGE.parent if IN_CHECKOUT else PACKAGE) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.static", "tables.templatetags.game"],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "blackjack.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = {"default": {"BACKEND": "tables.live.layer.LocalChannelLayer"}}

MAIL_CONFIGURED = bool(env.str("EMAIL_URL", default=""))

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'"],
        "connect-src": ["'self'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True

TIME_ZONE = "UTC"
USE_I18N = False
