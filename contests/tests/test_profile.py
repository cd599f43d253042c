"""A profile's races, parties and daily boards."""

import re

import pytest

from contests.parties import hosting
from contests.parties.models import Party
from contests.tests.partying import game_of, join, party_of
from contests.tests.playing import daily_game, lobby_of, lose, race_of, win


def section(page, name):
    html = re.search(rf'<section id="past-{name}".*?</section>', page, re.DOTALL)
    return html and " ".join(re.sub("<[^>]+>", " ", html[0].partition(">")[2]).split())


@pytest.fixture
def rooms(ada, bea, cyd, clock):
    """Bea is second of three in a race, and has won two of a party's three rounds so far."""
    race, *games = race_of(ada, bea, cyd)
    win(games[0], 50_000), win(games[1], 60_000), lose(games[2])
    party, _ = party_of(ada, "Leo")
    Party.objects.update(title="Class 7b")
    join(party, "Bumblebee", bea)
    for _ in range(2):
        hosting.start_round(party)
        win(game_of(party, bea))
        hosting.end_round(party, clock.now)
    hosting.start_round(party)
    return race, party


def test_a_stranger_sees_the_results_and_no_code_title_or_nickname(rooms, ada, client_of):
    for viewer in (None, ada):
        page = client_of(viewer).get("/players/bea/").text
        assert re.fullmatch("Races Medium .* Place 2 of 3", section(page, "races"))
        assert re.fullmatch("Parties 2 rounds .* 300 points", section(page, "parties"))
        private = ("Class 7b", "Bumblebee", *(room.code for room in rooms))
        assert [each for each in private if each in page] == []


def test_a_player_gets_back_to_their_rooms_from_their_own_profile(rooms, bea, client_of):
    page = client_of(bea).get("/players/bea/").text
    assert all(f'href="{room.get_absolute_url()}"' in page for room in rooms)
    assert "Class 7b" in section(page, "parties")


def test_the_latest_daily_boards_come_first(ada, client, clock):
    lose(daily_game(ada))
    clock.advance(days=1)
    win(daily_game(ada), 61_250)
    days = section(client.get("/players/ada/").text, "days")
    assert re.fullmatch(r"Daily board Streak 1 · Cleared 1/2 .* 61\.250 s .* not cleared", days)


def test_what_is_still_being_played_is_not_listed(ada, bea, client):
    daily_game(ada), race_of(ada, bea), lobby_of(ada), party_of(ada, host_plays=True)
    assert "past-" not in client.get("/players/ada/").text
