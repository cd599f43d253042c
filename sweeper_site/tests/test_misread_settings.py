"""A setting is read as it was meant, or the start says why not."""

import pytest

from sweeper_site.configuration.variables import SetUpError

NEAR_MISSES = {
    "SWEEPER_MEMBERS_ONLY": [
        *("SWEEPER_MEMBER_ONLY", "SWEEPER_MEMBERSONLY", "sweeper_members_only", "MEMBERS_ONLY"),
        *("SWEEPER_ONLY_MEMBERS", "SWEPER_MEMBERS_ONLY", "SWEEPER-MEMBERS-ONLY"),
        *("SWEEPER_MEMBERS_ONLY ", "\ufeffSWEEPER_MEMBERS_ONLY", "SWEEPERMEMBERS_ONLY"),
    ],
    "SWEEPER_SIGN_UP": ["SWEEPER_SIGNUP", "SWEEPER_SIGN_UPS"],
    "SWEEPER_JOIN_CODE": ["JOIN_CODE", "SWEEPER_JION_CODE"],
    "SWEEPER_VERIFY_EMAIL": ["SWEEPER_EMAIL_VERIFY", "SWEEPER_VERIFY_MAIL"],
    "SWEEPER_DATA_DIR": ["SWEEPER_DATADIR", "SWEEPER_DATA_DIRECTORY"],
    "SWEEPER_HSTS_SUBDOMAINS": ["SWEEPER_HSTS_SUBDOMAIN"],
    "SWEEPER_DATABASE_CONNECTIONS": ["SWEEPER_DATABASE_CONNECTION"],
    "DATABASE_URL": ["SWEEPER_DATABASE_URL", "DATABSE_URL", "DATABASE_URI"],
    "REDIS_URL": ["SWEEPER_REDIS_URL", "REDIS_URI"],
    "SECRET_KEY": ["SWEEPER_SECRET_KEY", "SECRETKEY"],
}
OTHER_PROGRAMS = [
    *("DEBUG", "LOG_LEVEL", "PUBLIC_URL", "DATA_DIR", "DATABASE_USER", "REDIS_TLS_URL", "PORTS"),
    *("SECRET_KEY_BASE", "MINESWEEPER_DEBUG", "SWEEPER_SERVICE_HOST", "SWEEPER_PORT_8000_TCP", "_"),
]


@pytest.mark.parametrize("meant", NEAR_MISSES)
def test_a_near_miss_stops_the_start_and_names_the_setting(read_settings, meant):
    for typed in NEAR_MISSES[meant]:
        with pytest.raises(SetUpError, match=rf"did you mean {meant}\?") as refusal:
            read_settings(**{typed: "hunter2"})
        assert ascii(typed) in str(refusal.value)
        assert "hunter2" not in str(refusal.value)


def test_other_programs_variables_and_blank_ones_are_left_alone(read_settings):
    others = dict.fromkeys(OTHER_PROGRAMS, "1") | {"SWEEPER_PORT": "tcp://10.0.0.1:8000"}
    others |= {"SWEEPER_MEMBER_ONLY": "", "SECRET_KEY": "new", "SECRET_KEY2": "old"}
    assert read_settings(**others)["UNKNOWN_VARIABLES"] == []


@pytest.mark.parametrize("wrapping", ['"{}"', "'{}'", " “{}” ", "\ufeff{}\u200b", '\u202a"{}"\r'])
def test_quotes_and_invisible_characters_around_a_value_are_dropped(
    read_settings, tmp_path, wrapping
):
    plain = {
        "SWEEPER_DATA_DIR": tmp_path / "my site",
        "SWEEPER_JOIN_CODE": "class 4b",
        "SWEEPER_MEMBERS_ONLY": "true",
        "SWEEPER_SOLVER_WORKERS": "3",
        "SWEEPER_PUBLIC_URL": "https://example.org",
        "SWEEPER_MAIL_FROM": '"Mines, Ltd" <a@example.org>',
        "DATABASE_URL": "postgresql://ada@localhost/mines",
        "REDIS_URL": "redis://localhost/1",
    }
    found = read_settings(**{name: wrapping.format(value) for name, value in plain.items()})
    expected = read_settings(**plain)
    assert found["DATA_DIR"] == tmp_path / "my site"
    for name in ("DATABASES", "DEFAULT_FROM_EMAIL", *plain.keys() & expected.keys()):
        assert found[name] == expected[name]


def test_a_key_keeps_its_quotes(read_settings):
    assert read_settings(SECRET_KEY='"key"')["SECRET_KEY"] == '"key"'


def test_a_site_in_a_folder_named_with_quotes_is_not_left_behind(
    read_settings, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / '"data"').mkdir()
    (folder / "sweeper.sqlite3").touch()
    with pytest.raises(SetUpError, match=f"in {folder}: move that folder to {tmp_path}/data"):
        read_settings(SWEEPER_DATA_DIR='"data"')
    assert list(tmp_path.iterdir()) == [folder]
    folder.rename(tmp_path / "data")
    assert read_settings(SWEEPER_DATA_DIR='"data"')["DATA_DIR"] == tmp_path / "data"
