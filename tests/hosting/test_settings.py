import os
import runpy
import sqlite3
from contextlib import closing

import pytest

from blackjack_site import backends, environment
from blackjack_site.environment import SettingError


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Works out the settings from these variables alone."""

    def load_settings(**variables):
        monkeypatch.setattr(os, "environ", {"BLACKJACK_DATA_DIR": str(tmp_path), **variables})
        try:
            return runpy.run_path(str(environment.PACKAGE / "settings.py"))
        finally:
            monkeypatch.undo()

    return load_settings


def test_with_nothing_set_the_site_is_local_with_debug_off_and_keeps_its_key(load, tmp_path):
    settings = load()
    assert not settings["DEBUG"]
    assert not settings["MAIL_CONFIGURED"]
    assert settings["ALLOWED_HOSTS"] == ["localhost", "127.0.0.1", "[::1]"]
    assert settings["SECRET_KEY"] == load()["SECRET_KEY"]
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_origins_are_written_as_a_browser_writes_them(load):
    settings = load(BLACKJACK_URL=" HTTPS://Club.Example:443/ ,http://[fd00::1]:8000,")
    assert settings["PUBLIC_ORIGINS"] == ["https://club.example", "http://[fd00::1]:8000"]
    assert settings["ALLOWED_HOSTS"][:2] == ["club.example", "[fd00::1]"]
    assert not settings["SESSION_COOKIE_SECURE"], "the plain origin needs its cookies"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BLACKJACK_URL", "club.example"),
        ("BLACKJACK_URL", "https://club.example/blackjack"),
        ("BLACKJACK_URL", "https://*.example"),
        ("BLACKJACK_URL", "https://club.example:99999"),
        ("BLACKJACK_URL", "https://me:hunter2@club.example"),
        ("BLACKJACK_URL", "http://0.0.0.0:8000"),
        ("BLACKJACK_PROXIES", "nginx"),
        ("BLACKJACK_SECRET_KEY", "hunter2"),
        ("BLACKJACK_DEBUG", "perhaps"),
        ("BLACKJACK_LOG_LEVEL", "loud"),
        ("BLACKJACK_PLACES", "0"),
        ("BLACKJACK_PLACES", "many"),
        ("BLACKJACK_MAIL_FROM", "the club"),
        ("BLACKJACK_DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/site"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("DATABASE_URL", "postgres://me:hunter2/x@localhost/site"),
        ("DATABASE_URL", "postgres://me:12#hunter2@localhost/site"),
        ("DATABASE_URL", "postgres://me:x@hunter2@localhost/site"),
        ("DATABASE_URL", "postgres://me:%hunter2@localhost/site"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost?db=first"),
        ("EMAIL_URL", "https://me:hunter2@localhost"),
        ("EMAIL_URL", "smtp://"),
    ],
)
def test_a_bad_setting_is_refused_by_name_and_its_password_is_not_quoted(load, name, value):
    with pytest.raises(SettingError, match=name) as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("variable", ["DATABASE_URL=postgres:///site", "REDIS_URL=redis://"])
def test_a_missing_extra_is_named(load, monkeypatch, variable):
    monkeypatch.setattr(backends, "find_spec", lambda name: None)
    with pytest.raises(SettingError, match="cluster extra"):
        load(**dict([variable.split("=")]))


def test_urls_carry_encoded_passwords_and_options(load):
    settings = load(
        DATABASE_URL="postgresql://me:p%40ss@localhost:6432/site?sslmode=require",
        EMAIL_URL="smtp+tls://me%40club.example:p%2Fss@localhost",
        BLACKJACK_URL="https://club.example",
    )
    database = settings["DATABASES"]["default"]
    assert (database["PASSWORD"], database["OPTIONS"]["sslmode"]) == ("p@ss", "require")
    mail = [settings[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "PORT", "USE_TLS")]
    assert mail == ["me@club.example", "p/ss", 587, True]
    assert settings["MAIL_CONFIGURED"]
    assert settings["DEFAULT_FROM_EMAIL"] == "Blackjack <blackjack@club.example>"


@pytest.mark.parametrize(
    ("url", "number"),
    [
        ("redis://localhost", 0),
        ("redis://localhost/1", 1),
        ("redis://localhost?db=2", 2),
        ("unix:///run/redis.sock?db=3", 3),
    ],
)
def test_sites_on_different_redis_databases_do_not_hear_each_other(load, url, number):
    assert (
        load(REDIS_URL=url)["CHANNEL_LAYERS"]["default"]["CONFIG"]["prefix"]
        == f"blackjack{number}."
    )


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [
        ("postgres://me@one:5432,[::1]:5433/site", "one,::1", "5432,5433"),
        ("postgres://me@one,two:5433/site", "one,two", ",5433"),
        ("postgres://me@%2Frun%2FPostgres/site", "/run/Postgres", ""),
        ("postgres:///site?host=/run/postgresql&port=5433&user=me", "/run/postgresql", "5433"),
        ("postgres://me@//run/postgresql/site", "/run/postgresql", ""),
    ],
)
def test_a_database_url_is_read_as_libpq_reads_it(load, url, host, port):
    database = load(DATABASE_URL=url)["DATABASES"]["default"]
    found = [database[name] for name in ("USER", "HOST", "PORT", "NAME")]
    assert found == ["me", host, port, "site"]


@pytest.mark.parametrize(
    ("url", "port", "starttls"),
    [
        ("smtps://mail", 465, False),
        ("smtps://mail:465", 465, False),
        ("smtps://mail:587", 587, True),
    ],
)
def test_smtps_is_tls_from_the_start_except_on_a_port_for_starttls(load, url, port, starttls):
    settings = load(EMAIL_URL=url)
    found = settings["EMAIL_PORT"], settings["EMAIL_USE_TLS"], settings.get("EMAIL_USE_SSL", False)
    assert found == (port, starttls, not starttls)


def test_an_sqlite_without_returning_is_refused(load, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SettingError, match=r"needs 3\.35 or later"):
        load()


def test_sqlite_commits_reach_the_disk_on_a_mac_too(tmp_path):
    with closing(sqlite3.connect(tmp_path / "site")) as database:
        database.executescript(backends.sqlite(tmp_path)["OPTIONS"]["init_command"])
        pragmas = [
            database.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")
        ]
    assert pragmas == [(2,), (1,)]


def test_the_deployment_check_is_clean_under_https(site):
    words = ("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in site.do(*words, BLACKJACK_URL="https://club.example")
