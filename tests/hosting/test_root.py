"""Commands that root runs on a service's data."""

import os

import pytest

from blackjack_site import environment
from blackjack_site.environment import SettingError
from blackjack_site.hosting import ownership

SERVICE = (4242, 4343)
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give files away.")


def owner_of(path):
    return path.stat().st_uid, path.stat().st_gid


@as_root
@pytest.mark.parametrize("exists", [True, False], ids=["a service's folder", "a user's checkout"])
def test_a_restore_names_its_destination_and_leaves_it_all_to_its_owner(
    site, sqlite_pattern, tmp_path, exists
):
    backup = tmp_path / "site.backup"
    assert str(sqlite_pattern.database) in sqlite_pattern.prepare().do("backup", backup)
    for path in [site.prepare().folder, site.database] if exists else [tmp_path]:
        os.chown(path, *SERVICE)
    assert f"Restored {backup} into {site.database}." in site.do("restore", backup)
    made = [site.folder, *site.folder.iterdir()]
    assert {"secret_key", "servers.lock", "blackjack.sqlite3"} < {path.name for path in made}
    assert {path.name: owner_of(path) for path in made} == {path.name: SERVICE for path in made}


@as_root
def test_only_the_sites_own_files_are_given_away_even_by_a_command_that_fails(tmp_path):
    folder, elsewhere = tmp_path / "site", tmp_path / "root's"
    folder.mkdir()
    os.chown(folder, *SERVICE)
    for path in (elsewhere, folder / "notes", folder / "migrate.lock"):
        path.touch()
    (folder / "soft.lock").symlink_to(elsewhere)
    (folder / "hard.lock").hardlink_to(elsewhere)
    with pytest.raises(SystemExit), ownership.keeping_owner(folder):
        raise SystemExit
    assert owner_of(folder / "migrate.lock") == SERVICE
    assert owner_of(elsewhere) == owner_of(folder / "notes") != SERVICE


def test_root_must_name_the_folder_to_restore_or_where_there_is_a_service(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(environment, "IN_CHECKOUT", False)
    monkeypatch.setattr(ownership, "SERVICE_FOLDER", tmp_path / "service")
    for name in ("BLACKJACK_DATA_DIR", "DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)

    def refused():
        for command in ("restore", "backup", "createsuperuser", "help"):
            try:
                ownership.check_root_named_the_site(command)
            except SettingError as refusal:
                assert "BLACKJACK_DATA_DIR" in str(refusal)  # noqa: PT017
                yield command

    assert list(refused()) == ["restore"]
    ownership.SERVICE_FOLDER.mkdir()
    assert list(refused()) == ["restore", "backup", "createsuperuser"]
    monkeypatch.setenv("BLACKJACK_DATA_DIR", str(tmp_path))
    assert list(refused()) == []
