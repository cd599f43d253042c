"""Which of the machine's addresses a party shows, and to whom."""

import re

import pytest
import segno

from contests.tests.partying import party_of

WIFI, HOTSPOT = "192.168.1.5:8000", "192.168.137.1:8000"


@pytest.fixture
def path(ada, settings):
    settings.ALLOWED_HOSTS = ["*"]
    settings.SWEEPER_LAN_URLS = [f"http://{site}/" for site in (WIFI, HOTSPOT, "127.0.0.1:8000")]
    return party_of(ada)[0].get_absolute_url()


def has_qr_code(page, address):
    return re.search(r' d="([^"]+)"', segno.make_qr(address).svg_inline(border=3))[1] in page


def test_the_screen_offers_the_machines_other_addresses(client, path):
    def screen(query=""):
        return client.get(f"{path}screen/{query}", headers={"Host": "localhost:8000"}).text

    offers = {site: query for query, site in re.findall(r'"(\?at=[^"]+)"[^>]*>([^<]+)', screen())}
    assert list(offers) == [WIFI, HOTSPOT]
    for site, query in offers.items():
        assert has_qr_code(screen(query), f"http://{site}{path}")
    for query in ("", "?at=elsewhere.example", "?at=127.0.0.1:8000", "?at=%00"):
        assert has_qr_code(screen(query), f"http://{WIFI}{path}")


@pytest.mark.parametrize(
    ("host", "browser", "site"),
    [
        (WIFI, "192.168.1.5", "http://localhost:8000"),
        (WIFI, "192.168.1.77", ""),
        ("localhost:9000", "127.0.0.1", ""),
    ],
)
def test_a_host_at_the_same_machine_opens_the_screen_on_localhost(
    ada_client, path, host, browser, site
):
    page = ada_client.get(path, headers={"Host": host}, REMOTE_ADDR=browser).text
    assert re.search(r'id="open-screen"[^>]*href="([^"]+)"', page)[1] == f"{site}{path}screen/"
