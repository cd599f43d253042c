import re
from socket import AF_INET
from types import SimpleNamespace

import psutil

from sweeper_site.operations import party
from sweeper_site.server.listening import Bind
from tests.stack.forms import Browser
from tests.stack.party import PARTY_COMMAND, become_host, join, printed_paths


def test_one_command_makes_a_party_that_outlives_a_crash_and_opens_nothing_else(played):
    admins = "SELECT id FROM accounts_player WHERE is_staff OR is_superuser"
    admins_before = played.execute(admins)
    with played.site(command=PARTY_COMMAND) as site:
        path, link = printed_paths(site)
        assert f"Players join at:  {site.url}{path}\n" in site.log.read_text(encoding="utf-8")
        # A chat's preview of the link.
        assert Browser(site.url).get(link).status == 200
        host, guest = become_host(site, link), join(site, path, "Zoë")
        assert Browser(site.url).get(link).status == 403
        for browser in (host, guest):
            for closed in ("/leaderboard/", "/players/ada/", "/try/", "/admin/"):
                assert "next=" in browser.get(closed).path
        stranger = Browser(site.url)
        assert "Zoë" in stranger.get(f"{path}screen/").text
        assert 'name="password2"' not in stranger.get("/").text
    assert played.execute(admins) == admins_before

    with played.site(command=PARTY_COMMAND) as site:
        same_path, new_link = printed_paths(site)
        assert same_path == path
        host.url = site.url
        assert "Zoë" in host.get(f"{path}results.csv").text
        become_host(site, new_link)
        assert host.get(f"{path}results.csv").status == 403

    with played.site(command=(*PARTY_COMMAND, "--new")) as site:
        assert printed_paths(site)[0] != path


def test_it_needs_no_account_or_setting_first(empty):
    with empty.site(command=PARTY_COMMAND) as site:
        path, link = printed_paths(site)
        host = become_host(site, link)
        join(site, path, "Zoë")
        assert "It ends when everyone is done." in host.post(f"{path}start/").text


def test_a_site_that_refuses_guests_says_how_to_let_them_in(empty):
    bind = f"127.0.0.1:{empty.site().port}"
    assert "SWEEPER_GUESTS=true" in empty.refusal("party", "--bind", bind, SWEEPER_GUESTS="false")


def test_the_rooms_network_comes_before_bridges_and_tunnels(monkeypatch):
    def card(address, netmask="255.255.255.0"):
        return [SimpleNamespace(family=AF_INET, address=address, netmask=netmask, ptp=None)]

    cards = {
        "docker": card("172.17.0.1"),
        "vpn": card("100.64.0.7", "255.255.255.255"),
        "unplugged": card("192.168.0.9"),
        "wifi": card("10.0.3.20"),
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    hosts = ["10.0.3.20", "172.17.0.1", "100.64.0.7", "127.0.0.1"]
    assert Bind("0.0.0.0", 8000).urls() == [f"http://{host}:8000/" for host in hosts]


def test_the_hosts_link_and_the_screens_are_on_localhost(db, settings, tmp_path, monkeypatch):
    wifi = SimpleNamespace(family=AF_INET, address="10.0.3.20", netmask="255.255.255.0", ptp=None)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"wifi": [wifi]})
    settings.DATA_DIR = tmp_path

    def printed_sites(host):
        lines = "\n".join(party.greeting(Bind(host, 8000), "sweeper", is_new=True, asked_code=None))
        return re.findall(r": +http://([\w.]+):8000/party/", lines)

    assert printed_sites("0.0.0.0") == ["10.0.3.20", "localhost", "localhost"]
    # Nothing answers on localhost then.
    assert printed_sites("10.0.3.20") == ["10.0.3.20"] * 3
