"""Who sees the racers' boards."""

import re

import pytest
from django.test import Client

from accounts import changes
from contests import limits
from contests.parties import hosting
from contests.races import boards, lobbies, starting
from contests.races.models import Race
from contests.rooms import rounds, topics
from contests.rooms.models import Room
from contests.tests.partying import game_of, join, party_of
from contests.tests.playing import clear_some, lobby_of, lose, notices_of, win
from games.watching import switch
from games.watching.tests.reading import polled, positions_in, seen_of
from tests.cast import make_guest, make_player, make_pupil, sign_in


@pytest.fixture
def cyd(db):
    return make_player("cyd")


@pytest.fixture
def run_race(ada, bea, cyd, clock):
    def run(shows_boards=False):
        race = lobby_of(ada, bea, cyd)
        lobbies.show_boards(race, ada, shows_boards, clock.now)
        starting.start(race, ada)
        clock.advance(limits.COUNTDOWN)
        return race, *(rounds.game_of(race, each.pk) for each in (ada, bea, cyd))

    return run


def client_of(player):
    return sign_in(Client(), player) if player else Client()


def pages_of(race, player):
    client, address = client_of(player), race.get_absolute_url()
    return client.get(address).text + client.get(f"{address}place/").text


def topic_in(html):
    return (found := re.search(rf'data-live="({boards.KIND}\.[^"]+)"', html)) and found[1]


def boards_for(player, race):
    return positions_in(polled(f"{boards.KIND}.{race.code}", client_of(player)) or "")


def is_shown_to(player, race):
    """By the pages, which the topic must agree with, whoever knows its name."""
    html = pages_of(race, player)
    assert bool(positions_in(html)) == bool(boards_for(player, race))
    return bool(topic_in(html) or positions_in(html))


def test_a_racer_sees_the_others_only_once_their_own_run_has_ended(run_race, ada, bea, clock):
    race, adas, beas, cyds = run_race()
    switch.turn_on(bea, clock.now)
    clear_some(beas, 3)
    assert not is_shown_to(ada, race)
    lose(adas)
    assert is_shown_to(ada, race)
    assert boards_for(ada, race) == [adas.tiles, beas.tiles, cyds.tiles]
    assert "*" not in "".join(boards_for(ada, race))
    assert positions_in(seen_of(bea)) == []
    others = (bea, None, make_guest(), make_player("dee"), make_pupil("pia", ada))
    assert not any(is_shown_to(each, race) for each in others)
    changes.ban(bea)
    assert boards_for(ada, race) == [adas.tiles, cyds.tiles]
    win(cyds)
    assert cyds.tiles in positions_in(html := pages_of(race, ada))
    assert not topic_in(html)
    assert not is_shown_to(bea, race)


def test_the_host_can_let_onlookers_in_but_never_a_racer_who_still_runs(run_race, ada, settings):
    race, *_ = run_race(shows_boards=True)
    assert not is_shown_to(ada, race)
    member, guest = make_player("dee"), make_guest()
    assert all(is_shown_to(each, race) for each in (None, guest, member))
    settings.SWEEPER_MEMBERS_ONLY = settings.SWEEPER_GUESTS = True
    told = [bool(boards_for(each, race)) for each in (None, guest, member)]
    assert told == [False, False, True]


def test_the_countdown_hides_the_boards(ada, bea, clock):
    race = lobby_of(ada, bea)
    lobbies.show_boards(race, ada, True, clock.now)
    assert not is_shown_to(None, race)
    starting.start(race, ada)
    assert boards_for(None, race) == ["." * 256] * 2


def test_a_party_has_no_such_topic(ada, bea, clock):
    party, _ = party_of(ada, "Zoë")
    join(party, "Bea", bea)
    hosting.start_round(party)
    clock.advance(limits.COUNTDOWN)
    Room.objects.update(shows_boards=True)
    win(game_of(party, bea))
    assert not any(boards_for(each, party) for each in (ada, bea, None))


def test_an_open_race_is_never_shown(ada, bea, clock):
    race = lobbies.create(ada, "medium", clock.now, is_public=True)
    lobbies.join(race, bea, clock.now)
    client_of(ada).post(f"{race.get_absolute_url()}show-boards/", {"shown": "yes"})
    clock.advance(limits.PUBLIC_START_AFTER)
    clock.advance(limits.COUNTDOWN)
    race = Race.objects.get()
    lose(rounds.game_of(race, ada.pk))
    assert not race.shows_boards
    assert not any(is_shown_to(each, race) for each in (ada, bea, None))


def test_only_the_host_chooses_in_the_lobby_which_says_so_as_does_a_rematch(ada, bea, clock):
    race = lobby_of(ada, bea)

    def choose(player, shown):
        address = f"{race.get_absolute_url()}show-boards/"
        return client_of(player).post(address, {"shown": shown}, follow=True)

    assert "Only the host" in notices_of(choose(bea, "yes"))
    for shown in ("yes", "yes", "no", "yes"):
        choose(ada, shown)
        assert ("boards-shown" in polled(topics.of_race(race.code))) == (shown == "yes")
    starting.start(race, ada)
    choose(ada, "no")
    clock.advance(limits.COUNTDOWN)
    lose(rounds.game_of(race, bea.pk))
    following = starting.rematch(race, bea, clock.now)
    assert "boards-shown" in polled(topics.of_race(following.code))
