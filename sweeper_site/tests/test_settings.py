import re
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from sweeper_site.configuration import folders
from sweeper_site.configuration.variables import SetUpError
from tests.site import ROOT

BAD_VALUES = {
    "SWEEPER_DEBUG": ["maybe"],
    "SWEEPER_DATA_DIR": ['"/srv/sweeper', 'C:/sweeper"'],
    "SWEEPER_JOIN_CODE": ["hunter2 # class 7b", "hunter2\t#7b", " # none yet", '"hunter2" # 7b'],
    "SWEEPER_LOG_LEVEL": ["loud"],
    "SWEEPER_SIGN_UP": ["invited", "code", "sso"],
    "SWEEPER_SOLVER_WORKERS": ["0", "-1", "two", "²", "9" * 5000],
    "SWEEPER_TRUSTED_PROXIES": ["nginx", "10.0.0.0/33"],
    "SWEEPER_PUBLIC_URL": [
        *("example.org", "ftp://example.org", "https://", "https://example.org/sweeper/"),
        *("https://example.org:99999", "https://*.example.org", "https://a:hunter2@example.org"),
        *("https://a.example.org, https://b.example.org", "https://[::1", "https://a..b"),
    ],
    "DATABASE_URL": [
        *("mysql://a:hunter2@localhost/b", "sqlite:///site.db", "host=a hunter2"),
        *("postgres://a:hunter2%zz@localhost/b", "postgres://localhost/b?colour=red", "sweeper"),
    ],
    "REDIS_URL": [
        *("localhost:6379", "http://:hunter2@localhost", "redis://:hunter2@localhost:port"),
        "redis://localhost?db=one",
    ],
    "SWEEPER_SMTP_URL": [
        *("mail.example.org", "imap://a:hunter2@example.org", "smtps://a:12/hunter2@example.org"),
        *("smtp://a:hunter2@example.org:587", "smtp+tls://a:hunter2@example.org:465"),
        "smtps://a:hunter2é@example.org",
    ],
    "SWEEPER_MAIL_FROM": ["Sweeper", "Sweeper <>", "a@b.org, c@b.org", "a\nb <a@b.org>"],
}


@pytest.mark.parametrize(
    ("name", "value"),
    [(name, value) for name, values in BAD_VALUES.items() for value in values],
    ids=lambda text: text[:40],
)
def test_a_bad_value_is_named_without_its_password(read_settings, name, value):
    with pytest.raises(SetUpError, match=name) as refusal:
        read_settings(**{name: value})
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_unconfigured_it_is_private_to_this_machine(read_settings):
    found = read_settings()
    assert found["DEBUG"] is False
    assert found["ALLOWED_HOSTS"] == ["127.0.0.1", "localhost", "[::1]"]
    assert found["SWEEPER_TRUSTED_PROXIES"] == []
    assert found["EMAIL_BACKEND"].endswith("console.EmailBackend")


def test_values_work_as_people_type_them(read_settings):
    found = read_settings(
        SWEEPER_MEMBERS_ONLY=" Yes ", SWEEPER_FAIR_PLAY="OFF", SWEEPER_SIGN_UP="Closed\r"
    )
    assert (found["SWEEPER_MEMBERS_ONLY"], found["SWEEPER_FAIR_PLAY"]) == (True, False)
    assert found["SWEEPER_SIGN_UP"] == "closed"


def test_blank_values_count_as_unset(read_settings):
    found, usual = read_settings(DATABASE_URL="", REDIS_URL=" ", SECRET_KEY=""), read_settings()
    for name in ("DATABASES", "CACHES", "SECRET_KEY"):
        assert found[name] == usual[name]


def test_guests_are_on_by_default_only_on_an_open_public_site(read_settings):
    assert read_settings()["SWEEPER_GUESTS"]
    for name, value in (("JOIN_CODE", "4b"), ("SIGN_UP", "closed"), ("MEMBERS_ONLY", "1")):
        assert not read_settings(**{f"SWEEPER_{name}": value})["SWEEPER_GUESTS"]
    assert read_settings(SWEEPER_JOIN_CODE="4b", SWEEPER_GUESTS="on")["SWEEPER_GUESTS"]


def test_a_join_code_alone_is_enough_to_ask_for_it(read_settings):
    assert read_settings(SWEEPER_JOIN_CODE="class 4b")["SWEEPER_SIGN_UP"] == "code"


@pytest.mark.parametrize("code", ["#7b", "room#7"])
def test_a_join_code_may_have_a_number_sign_that_starts_no_comment(read_settings, code):
    assert read_settings(SWEEPER_JOIN_CODE=code)["SWEEPER_JOIN_CODE"] == code


@pytest.mark.parametrize(
    ("typed", "host", "origin"),
    [
        (" HTTPS://Mines.Example.org:443/ ", "mines.example.org", "https://mines.example.org"),
        ("https://example.org:8443", "example.org", "https://example.org:8443"),
        ("https://démineur.example", "xn--dmineur-bya.example", "https://xn--dmineur-bya.example"),
        ("http://[2001:db8::1]:8000", "[2001:db8::1]", "http://[2001:db8::1]:8000"),
    ],
)
def test_the_public_address_gives_hosts_origins_and_cookies(read_settings, typed, host, origin):
    found = read_settings(SWEEPER_PUBLIC_URL=typed, SWEEPER_LAN="true")
    assert found["ALLOWED_HOSTS"] == ["127.0.0.1", "localhost", "[::1]", host]
    assert found["CSRF_TRUSTED_ORIGINS"] == [origin]
    is_secure = origin.startswith("https")
    assert found["SESSION_COOKIE_SECURE"] == found["CSRF_COOKIE_SECURE"] == is_secure


def test_a_database_address_may_have_odd_characters_and_options(read_settings):
    url = "postgresql://ada:p%40ss+%2F@db.example.org:5433/mines?sslmode=require"
    found = read_settings(DATABASE_URL=url)["DATABASES"]["default"]
    place = [found[name] for name in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert place == ["ada", "p@ss+/", "db.example.org", "5433", "mines"]
    assert found["OPTIONS"]["sslmode"] == "require"


def test_sites_on_different_redis_databases_do_not_hear_each_other(read_settings):
    layers = [read_settings(REDIS_URL=f"redis://localhost/{n}")["CHANNEL_LAYERS"] for n in (0, 1)]
    assert len({layer["default"]["CONFIG"]["prefix"] for layer in layers}) == 2


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [("smtp", [25, False, False]), ("smtp+tls", [587, True, False]), ("smtps", [465, False, True])],
)
def test_the_mail_scheme_gives_the_port_and_encryption(read_settings, scheme, expected):
    found = read_settings(SWEEPER_SMTP_URL=f"{scheme}://a%40example.org:p%2Fw@mail.example.org")
    assert [found[name] for name in ("EMAIL_PORT", "EMAIL_USE_TLS", "EMAIL_USE_SSL")] == expected
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("a@example.org", "p/w")


def test_those_who_start_together_share_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(folders.stored_secret_key, [tmp_path] * 8))
    (file,) = tmp_path.iterdir()
    assert file.read_text() == key
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_given_key_is_not_stored(read_settings, tmp_path):
    assert read_settings(SECRET_KEY="$given", SWEEPER_DATA_DIR=tmp_path)["SECRET_KEY"] == "$given"
    assert list(tmp_path.iterdir()) == []


def test_an_empty_key_file_is_explained(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(SetUpError, match="is empty: delete it"):
        folders.stored_secret_key(tmp_path)


def test_the_manual_lists_exactly_the_variables_that_are_read():
    source = "".join(path.read_text() for path in (ROOT / "sweeper_site").rglob("*.py"))
    read = set(re.findall(r'variables\.\w+\(\s*"([A-Z_]+)"', source))
    # The command line sets these.
    read -= {"SWEEPER_LAN", "SWEEPER_LAN_URLS"}
    manual = (ROOT / "docs" / "hosting.md").read_text()
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == read
