"""A party's screen, its download, and the link for its host."""

import csv
import io
import re

import pytest
import segno
from django.test import Client

from contests.parties import host_link, hosting, joining, spreadsheet
from contests.parties.separators import Separators
from contests.parties.state import read
from contests.rooms import rounds
from contests.rooms import topics as room_topics
from contests.rooms.models import Member
from contests.tests.partying import points_of
from contests.tests.playing import clear_some, lose, names_in, win


@pytest.fixture
def party(ada, bea, cyd, clock):
    made = hosting.create(ada, hosting.Options("medium", round_count=2), clock.now)
    joining.join(made, bea, "Zoë", clock.now)
    joining.join(made, cyd, "小明", clock.now)
    return made


def start_round(party, clock):
    hosting.start_round(party)
    clock.advance(seconds=3)
    return [rounds.game_of(party, each.player_id) for each in party.members.taking_part()]


def shown(party):
    return Client().get(f"/party/{party.code}/screen/").text


def cells(party, delimiter=","):
    text = spreadsheet.as_csv(read(party), Separators(",", ".")).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def test_the_screen_follows_a_party_to_its_podium_and_shows_no_tiles(party, clock, pushes):
    assert "2 players have joined" in shown(party)
    _, second = start_round(party, clock)
    pushed = pushes(lambda: clear_some(lose(second, 1000), 1, ms=6000))
    bars = pushed[room_topics.signed(room_topics.PARTY_SCREEN, party.code)]
    assert names_in(bars) == ["Zoë", "小明"]
    percents = ["0", str(points_of(second))]
    assert re.findall(r'<progress max="100" value="(\d+)"', bars) == percents
    assert bars.count("Lives left: 2") == 1
    assert "data-tile" not in shown(party)

    win(second)
    hosting.end_round(party, clock.now)
    assert names_in(shown(party)) == ["小明", "Zoë"]
    assert 'id="podium"' not in shown(party)
    hosting.finish(party, clock.now)
    podium = shown(party).partition('id="podium"')[2]
    # Zoë made no move, and so has no points.
    assert ("小明" in podium, "150 points" in podium, "Zoë" in podium) == (True, True, False)


@pytest.mark.parametrize(
    ("host", "public", "lan", "site"),
    [
        ("localhost:8000", "", "http://192.168.1.5:8000/", "http://192.168.1.5:8000"),
        ("[::1]:8000", "", "http://192.168.1.5:8000/", "http://192.168.1.5:8000"),
        ("teacher.local:80", "", "http://172.17.0.2:8000/", "http://teacher.local:80"),
        ("127.0.0.1:8000", "https://sweeper.example.org", "", "https://sweeper.example.org"),
        ("localhost:8000", "", "", "http://localhost:8000"),
    ],
)
def test_the_qr_code_holds_an_address_for_phones(party, client, settings, host, public, lan, site):
    settings.ALLOWED_HOSTS, settings.SWEEPER_PUBLIC_URL = ["*"], public
    settings.SWEEPER_LAN_URLS = lan.split()
    page = client.get(f"/party/{party.code}/screen/", headers={"Host": host}).text
    code = segno.make_qr(f"{site}/party/{party.code}/").svg_inline(border=3)
    assert re.search(r' d="([^"]+)"', code)[1] in page
    assert ('id="only-local"' in page) == ("localhost" in site)


def test_only_the_host_downloads_the_results(party, clock, ada, bea, client_of):
    first, second = start_round(party, clock)
    win(first, 61_250)
    lose(second)
    hosting.end_round(party, clock.now)
    start_round(party, clock)
    path = f"/party/{party.code}/results.csv"
    assert [client_of(other).get(path).status_code for other in (bea, None)] == [403, 403]
    download = client_of(ada).get(path)
    assert download["Content-Disposition"].startswith("attachment")
    assert download.content.decode().split("\r\n") == [
        "\ufeffPlace,Nickname,Points,Round 1: points,Round 1: seconds,Round 1: percent cleared,"
        "Round 1: mines hit",
        "1,Zoë,150,150,61.250,100,0",
        "2,小明,0,0,,0,1",
        "",
    ]
    german = client_of(ada).get(path, headers={"Accept-Language": "de"}).text.splitlines()
    assert german[1].split(";") == ["1", "Zoë", "150", "150", "61,250", "100", "0"]


@pytest.mark.parametrize(
    "nickname", ["=1+1", "+1", "-1", "@A1", "\uff1d1", "a;=1", 'a, "=1', " =1"]
)
def test_a_nickname_is_never_a_formula_whatever_splits_the_line(party, nickname):
    Member.objects.filter(nickname="Zoë").update(nickname=nickname)
    assert cells(party)[1][1].replace("'", "") == nickname
    for delimiter in ",;":
        for cell in cells(party, delimiter)[1]:
            assert not cell.lstrip(' "').startswith(("=", "+", "-", "@", "\uff1d"))


def test_the_link_is_spent_only_by_a_browser_that_has_its_cookie(db, clock):
    party = hosting.create(None, hosting.Options(), clock.now)
    replaced, link = (host_link.issue(party, clock.now) for _ in range(2))
    assert Client().post(replaced, follow=True).status_code == 403
    assert Client().get(link).status_code == 200
    # Its answer is lost.
    assert Client().post(link).status_code == 307
    host = Client()
    for _double_tap in range(2):
        assert 'id="start"' in host.post(link, follow=True).text
    assert "has been used" in Client().post(link, follow=True).text
    assert Client().post(link.partition("?")[0], follow=True).status_code == 403


def test_a_new_link_is_spent_also_by_the_browser_that_is_the_host_already(ada, ada_client, clock):
    party = hosting.create(ada, hosting.Options(), clock.now)
    link = host_link.issue(party, clock.now)
    assert 'id="become-host"' in ada_client.get(link, follow=True).text
    assert 'id="start"' in ada_client.post(link, follow=True).text
    assert "has been used" in Client().post(link, follow=True).text
    # Back.
    assert 'id="start"' in ada_client.get(link, follow=True).text
