import socket
import stat
import time
import urllib.request

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.hosting.installation import Installation
from tests.site import COMMAND, free_port


def greeting(site):
    """What the site printed at its start. It does so just as it begins to answer."""
    deadline = time.monotonic() + 30
    while "Data folder" not in site.log.read_text() and time.monotonic() < deadline:
        time.sleep(0.02)
    return site.log.read_text()


def test_the_first_start_names_the_address_the_folder_and_how_to_make_an_admin(empty):
    with empty.site() as site:
        assert greeting(site).splitlines() == [
            f"Sweeper is at {site.url}/",
            f"Data folder: {empty.folder}",
            "There is no admin yet. To make one: python -m sweeper_site createsuperuser",
        ]


def test_with_an_admin_nothing_is_advised_and_sigterm_is_a_clean_stop(played):
    with played.site() as site:
        assert len(greeting(site).splitlines()) == 2
        site.process.terminate()
        assert site.process.wait(30) == 0


def test_the_database_is_private(sample):
    assert stat.S_IMODE(sample.database.stat().st_mode) == 0o600


def test_the_lan_flag_serves_any_name_over_plain_http(played):
    with played.site(command=(*COMMAND, "--lan")) as site:
        request = urllib.request.Request(site.url, headers={"Host": "teacher.local:8000"})
        with urllib.request.urlopen(request) as page:
            assert "csrftoken" in page.headers["Set-Cookie"]
            assert "Secure" not in page.headers["Set-Cookie"]


def test_a_busy_port_gets_one_line(empty):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert empty.refusal("--bind", port).startswith(f"Port {port} is in use")


@pytest.mark.parametrize(
    "arguments", [["--bind", free_port()], ["createsuperuser"]], ids=["serving", "managing"]
)
def test_an_unwritable_data_folder_gets_one_line(empty, tmp_path, arguments):
    # Inside a file, since root may write to any folder.
    (tmp_path / "file").touch()
    refusal = empty.refusal(*arguments, SWEEPER_DATA_DIR=str(tmp_path / "file" / "data"))
    assert "set SWEEPER_DATA_DIR to a folder that you can write to" in refusal


def test_a_damaged_database_gets_one_line(played):
    played.database.write_bytes(b"not a database" * 100)
    assert "restore a backup" in played.refusal("--bind", free_port())


def test_a_postgresql_that_refuses_gets_one_line_with_its_reason(empty, postgres):
    url = postgres.url.replace("sweeper@", "stranger:hunter2@")
    refusal = empty.refusal("--bind", free_port(), DATABASE_URL=url)
    assert 'role "stranger" does not exist' in refusal
    assert "hunter2" not in refusal


def test_a_second_machine_needs_the_first_ones_key(on_postgresql, tmp_path):
    second = Installation(tmp_path / "second", **on_postgresql.env)
    with on_postgresql.site():
        assert "Set the same SECRET_KEY" in second.refusal("--bind", free_port())
        with second.site(SECRET_KEY=(on_postgresql.folder / "secret-key").read_text()) as site:
            assert "Warning: another process serves this database" in greeting(site)
    # Once they have all stopped, the key may change.
    with second.site() as site:
        assert "Warning" not in greeting(site)


def test_a_set_up_that_works_badly_starts_with_warnings(played, redis):
    redis.stop()
    public = {"SWEEPER_PUBLIC_URL": "https://sweeper.example.org", "SECRET_KEY": "changeme"}
    with played.site(REDIS_URL=redis.url, **public) as site:
        assert "SECRET_KEY is short" in greeting(site)
        assert "Warning: Redis does not answer" in greeting(site)
        assert "Set SWEEPER_SMTP_URL" in greeting(site)


def test_the_real_sockets_refuse_another_port_and_an_unknown_path(played):
    with played.site() as site:
        address, elsewhere = site.url.replace("http", "ws"), f"http://127.0.0.1:{site.port + 1}"
        for name, origin in [("play", elsewhere), ("live", elsewhere), ("nothing", site.url)]:
            with pytest.raises(InvalidStatus, match="403"):
                connect(f"{address}/ws/{name}/", origin=origin, proxy=None).close()
        with connect(f"{address}/ws/live/", origin=site.url, proxy=None) as socket:
            assert socket.ping().wait(10)
    assert "Traceback" not in site.log.read_text()
