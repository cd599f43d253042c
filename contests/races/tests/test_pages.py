import re

import pytest

from contests import codes
from contests.races import lobbies
from contests.races.models import Race
from contests.tests.playing import (
    lobby_of,
    looks_in,
    lose,
    member_id,
    names_in,
    notices_of,
    race_of,
    win,
)
from games.solver import service
from tests.cast import make_player

BUTTONS = ("ready", "leave", "remove", "start", "rematch")


def buttons_in(response):
    return [name for name in BUTTONS if f'id="{name}"' in response.text]


def press(client, race, button, **fields):
    return client.post(f"{race.get_absolute_url()}{button}/", fields, follow=True)


def test_a_new_race_leads_to_its_lobby_with_the_host_in_it(ada_client):
    page = ada_client.post("/races/new/", {"level": " Hard "}, follow=True)
    race = Race.objects.get(level="hard")
    assert page.redirect_chain == [(f"/races/{race.code}/", 302)]
    assert names_in(page.text) == ["ada"]
    assert f'value="http://testserver/races/{race.code}/"' in page.text


@pytest.mark.parametrize("level", ["", "custom", "\0", "ｅasy" * 999])
def test_a_level_that_cannot_be_raced_is_refused(ada_client, level):
    page = ada_client.post("/races/new/", {"level": level}, follow=True)
    assert "Pick Easy, Medium, Hard or Field" in notices_of(page)
    assert not Race.objects.exists()


def test_each_viewer_of_a_lobby_gets_their_own_buttons(ada, bea, cyd, client_of):
    address = lobby_of(ada, bea).get_absolute_url()
    shown = [buttons_in(client_of(viewer).get(address)) for viewer in (ada, bea, cyd, None)]
    assert shown == [["leave", "remove", "start"], ["leave"], ["ready"], []]
    assert f'href="/?next={address}"' in client_of(None).get(address).text


def test_the_buttons_lead_from_the_lobby_to_a_rematch(ada, bea, cyd, client_of, clock):
    race, host, rival = lobby_of(ada, cyd), client_of(ada), client_of(bea)
    assert names_in(press(rival, race, "ready").text) == ["ada", "cyd", "bea"]
    assert names_in(press(rival, race, "leave").text) == ["ada", "cyd"]
    assert names_in(press(host, race, "remove", member=member_id(cyd)).text) == ["ada"]
    assert "removed you" in client_of(cyd).get(race.get_absolute_url()).text
    press(rival, race, "ready")
    assert looks_in(press(host, race, "start")) == {"hidden"}
    clock.advance(seconds=63)
    games = [win(ada.games.get()), lose(bea.games.get())]
    result = rival.get(race.get_absolute_url())
    assert buttons_in(result) == ["rematch"]
    assert all(f'href="/games/{game.public_id}/"' in result.text for game in games)
    press(rival, race, "rematch")
    assert names_in(press(host, race, "rematch").text) == ["bea", "ada"]


def test_pressing_start_twice_starts_one_race_without_a_notice(ada_client, ada, bea):
    race = lobby_of(ada, bea)
    press(ada_client, race, "start")
    assert notices_of(press(ada_client, race, "start")) == ""
    assert ada.games.count() == 1


def test_a_failing_solver_leaves_the_lobby_open(ada_client, ada, bea, monkeypatch):
    async def fail(*_):
        raise service.SolverError("Busy.")

    monkeypatch.setattr(service, "deal_no_guess", fail)
    page = press(ada_client, lobby_of(ada, bea), "start")
    assert (notices_of(page), "start" in buttons_in(page)) == ("Busy.", True)


@pytest.mark.parametrize("member", ["", "host", "0", "nobody", "9" * 99, "\0"])
def test_removing_someone_who_is_no_other_racer_is_refused(ada_client, ada, bea, member):
    race = lobby_of(ada, bea)
    page = press(ada_client, race, "remove", member=member_id(ada) if member == "host" else member)
    assert "not one of the others" in notices_of(page)
    assert names_in(page.text) == ["ada", "bea"]


def test_a_full_started_finished_or_expired_race_says_so(ada_client, bea, cyd, clock):
    def told(race):
        page = ada_client.get(race.get_absolute_url())
        assert buttons_in(page) == []
        role = re.search(r'id="role".*?<p>\s*(.*?[.:])', page.text, re.DOTALL)[1]
        return role[:-1], re.split("[.:]", notices_of(press(ada_client, race, "ready")))[0]

    full = lobby_of(*[make_player(f"rival{number}") for number in range(40)])
    race, *_ = race_of(bea, cyd)
    assert told(full) == ("This race is full",) * 2
    assert told(race) == ("This race has already started",) * 2
    clock.advance(hours=1)
    assert told(race) == ("This race is over",) * 2
    assert told(full) == ("This lobby has expired",) * 2


@pytest.mark.parametrize("code", ["22222222", "x", "%00", "é" * 8, "a" * 5000])
def test_an_unknown_race_says_so(ada_client, code):
    pages = [ada_client.post(f"/races/{code}/{button}/") for button in BUTTONS]
    for page in (ada_client.get(f"/races/{code}/"), *pages):
        assert (page.status_code, "No such race" in page.text) == (404, True)
    assert "No race or party has" in ada_client.get(f"/races/?code={code}").text
    assert ada_client.post(f"/races/{code}/role/")["HX-Refresh"] == "true"


@pytest.mark.parametrize(
    "typed",
    [
        "ABCD2345",
        " abcd 2345\n",
        "abcd-2345.",
        "“abcd\u31642345”",
        "https://sweeper.example/ra\u00adces/\u2060abcd2345\u200e",
        "ａｂｃｄ２３４５",
        "\u200babcd\u00a02345",
        "Join me: https://sweeper.example/races/abcd2345/?from=chat",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.read_code(typed) == "abcd2345"


def test_a_typed_code_or_address_leads_to_the_race(client, ada):
    race = lobby_of(ada)
    assert client.get("/races/", {"code": race.code.upper()}).url == race.get_absolute_url()
    assert client.get(f"/races/{race.code.upper()}/").url == race.get_absolute_url()


def test_the_buttons_are_sent_again_only_when_the_role_has_changed(ada, bea, client_of, clock):
    race, rival = lobby_of(ada, bea), client_of(bea)
    assert press(rival, race, "role", role="ready").status_code == 204
    lobbies.leave(race, ada, clock.now)
    assert "start" in buttons_in(press(rival, race, "role", role="ready"))


def test_an_idle_page_keeps_the_lobby_open_but_not_the_hosts_place(ada, bea, client_of, clock):
    race, host = lobby_of(ada, bea), client_of(ada)
    for _ in range(2):
        clock.advance(minutes=29)
        press(host, race, "role", role="host", idle="1")
    assert "start" in buttons_in(press(client_of(bea), race, "role", role="ready"))
    assert "start" in buttons_in(press(host, race, "role", role="ready"))


def test_a_player_finds_their_way_back_to_their_races(ada_client, ada, bea, cyd, clock):
    over, expired = race_of(ada, bea)[0], lobby_of(ada)
    clock.advance(hours=1)
    racing, waiting, _ = race_of(bea, ada)[0], lobby_of(cyd, ada), lobby_of(bea)
    page = ada_client.get("/races/")
    assert page.context["own_races"] == [(waiting, "lobby"), (racing, "running"), (over, "over")]
    assert expired.code not in page.text


@pytest.mark.parametrize(
    ("host", "is_local"),
    [("localhost", True), ("0.0.0.0", True), ("127.0.1.1", True), ("192.168.1.20", False)],
)
def test_a_link_that_works_only_on_this_computer_says_so(ada, ada_client, settings, host, is_local):
    settings.ALLOWED_HOSTS = [host]
    page = ada_client.get(lobby_of(ada).get_absolute_url(), headers={"host": host})
    assert ('id="race-link"' in page.text, "only on this computer" in page.text) == (True, is_local)
