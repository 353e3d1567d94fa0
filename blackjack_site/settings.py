"""Django's settings, worked out from the environment. docs/hosting.md explains each variable."""

from datetime import timedelta

import django_stubs_ext
from django.conf import global_settings

from blackjack_site import backends, environment
from blackjack_site.environment import IN_CHECKOUT, PACKAGE
from blackjack_site.hosting.logs import logging_at

django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.choice("BLACKJACK_DEBUG", "false", "true") == "true"
LOGGING = logging_at(environment.choice("BLACKJACK_LOG_LEVEL", "info", "warning", "error"))

PUBLIC_ORIGINS = environment.public_origins()
TRUSTED_PROXIES = environment.trusted_proxies()
ALLOWED_HOSTS = [*map(environment.host_of, PUBLIC_ORIGINS), "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = PUBLIC_ORIGINS
# `serve` sets this from --host.
LISTEN_HOST = "127.0.0.1"

# One plain origin among them is enough to need cookies that travel over http.
HTTPS_ONLY = bool(PUBLIC_ORIGINS) and all(url.startswith("https:") for url in PUBLIC_ORIGINS)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS_ONLY
SECURE_SSL_HOST = PUBLIC_ORIGINS[0].removeprefix("https://") if HTTPS_ONLY else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# Browsers' preload lists take no site with less than a year, so an operator can still go back.
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if HTTPS_ONLY else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS_ONLY

BET_SECONDS: float = 15
DECISION_SECONDS: float = 30
# How many may play on a process at once. With None, each process measures what it can hold.
PLACES = environment.count("BLACKJACK_PLACES")

INSTALLED_APPS = [
    "daphne",
    "blackjack_site",
    "tables",
    "tables.tournaments",
    "tables.clubs",
    "tables.learning",
    "tables.simulations",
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
    "blackjack_site.hosting.middleware.answer_probes",
    "blackjack_site.hosting.middleware.PolicyMiddleware",
    "blackjack_site.hosting.middleware.OutageMiddleware",
    "tables.common.middleware.no_store",
    "tables.common.submit_once.OnceMiddleware",
    "blackjack_site.hosting.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tables.accounts.guest_logins.GuestMiddleware",
    "tables.accounts.time_zones.TimeZoneMiddleware",
    "tables.play.bookkeeping.middleware.own_rounds_first",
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
            "builtins": [
                "django.templatetags.static",
                "tables.common.templatetags",
                "tables.felt.templatetags",
            ],
            "libraries": {
                "admin_links": "tables.common.admin.templatetags",
                **{
                    feature: f"tables.{feature}.templatetags"
                    for feature in (
                        "accounts",
                        "strategy",
                        "history",
                        "tournaments",
                        "home",
                    )
                },
            },
        },
    }
]

DATABASES = {"default": backends.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = {"default": backends.channel_layer()}

AUTH_USER_MODEL = "tables.Player"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_HASHERS = [
    "tables.accounts.hashing.BackgroundHasher",
    *global_settings.PASSWORD_HASHERS[1:],
]
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"

# Name and address are locked together, so that one pupil's typing can't lock out a classroom.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_VERBOSE = False
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "tables.accounts.services.throttled_name"
AXES_LOCKOUT_CALLABLE = "tables.accounts.views.logins.locked_out"
# The site keeps no record of who logged in from where.
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
# A failed attempt is stored with its form, except for these fields and "password".
AXES_SENSITIVE_PARAMETERS = [
    "username",
    "ip_address",
    "old_password",
    "new_password1",
    "new_password2",
    "csrfmiddlewaretoken",
    "once",
    "email",
    "shown",
    "next",
]

MAIL_CONFIGURED = bool(environment.variable("EMAIL_URL"))
DEFAULT_FROM_EMAIL = SERVER_EMAIL = backends.mail_sender(ALLOWED_HOSTS[0])
EMAIL_TIMEOUT = 10
globals().update(backends.mail())

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'"],
        "manifest-src": ["'self'"],
        "connect-src": ["'self'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

STATIC_URL = "/static/"
STORAGES = {
    **global_settings.STORAGES,
    "staticfiles": {"BACKEND": "tables.common.static_files.DigestStorage"},
}

TIME_ZONE = "UTC"
USE_I18N = False
