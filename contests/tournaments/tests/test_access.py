"""Who sees, joins and runs a tournament, by its routes and its topics."""

import re

import pytest
from django.core.cache import cache
from django.test import Client

from accounts import changes as account_changes
from contests.rooms import topics
from contests.tests.playing import clear_some, notices_of
from contests.tournaments.tests.holding import announce, fresh, game_of, next_round, play_round
from leaderboard.groups import members as group_members
from leaderboard.groups.tests.grouping import make_group
from live import topics as live_topics
from tests.cast import make_guest, make_pupil, sign_in

PAGES = ("", "screen/", "calendar.ics")
FOR_ORGANISERS = ("results.xlsx", "results.csv", "call-off/")
KINDS = (topics.TOURNAMENT, topics.TOURNAMENT_LEADERS, topics.TOURNAMENT_SCREEN)


def opened(client, cup):
    paths = (*PAGES, *FOR_ORGANISERS)
    return {path for path in paths if client.get(cup.get_absolute_url() + path).status_code == 200}


def heard(client, cup):
    answer = client.get("/live/", {"topic": [topics.signed(kind, cup.code) for kind in KINDS]})
    return len(answer.json()) if answer.status_code == 200 else 0


def press(client, cup, button, **fields):
    return client.post(f"{cup.get_absolute_url()}{button}/", fields, follow=True)


@pytest.fixture
def outsiders(cyd, client_of):
    banned = client_of(cyd)
    account_changes.ban(cyd)
    return [Client(), sign_in(Client(), make_guest()), banned]


def test_anyone_watches_a_public_one_and_only_members_join(mo, ada, outsiders, client_of):
    cup, pupil = announce(mo), client_of(make_pupil("pia", ada))
    for client in (*outsiders, pupil, client_of(ada)):
        assert (opened(client, cup), heard(client, cup)) == (set(PAGES), 3)
        press(client, cup, "join")
        press(client, cup, "call-off", answer="yes")
    assert [member.player for member in cup.members.all()] == [ada]
    assert not fresh(cup).called_off
    assert "only inside its groups" in pupil.get(cup.get_absolute_url()).text
    assert opened(client_of(mo), cup) == {*PAGES, *FOR_ORGANISERS}


def test_a_groups_is_not_there_for_others(mo, ada, bea, outsiders, client_of, clock):
    pia = make_pupil("pia", ada)
    group = make_group(ada, bea, pia)
    cup = announce(ada, ada, pia, group=group, round_count=1)
    strangers = (*outsiders, client_of(mo))
    for client in strangers:
        assert (opened(client, cup), heard(client, cup)) == (set(), 0)
        press(client, cup, "join")
        assert all("Friday Cup" not in client.get(path).text for path in ("/", "/tournaments/"))
    assert cup.members.count() == 2
    assert (opened(client_of(pia), cup), heard(client_of(pia), cup)) == (set(PAGES), 3)
    assert opened(client_of(ada), cup) == {*PAGES, *FOR_ORGANISERS}

    play_round(cup, clock, ada, pia)
    for client in strangers:
        for path in ("/", "/tournaments/", "/players/ada/"):
            assert not re.search(r"Friday Cup|\bpia\b|data-trophy", client.get(path).text)
    assert "data-trophy" in client_of(bea).get("/players/ada/").text
    assert re.search(r"Absent.*>bea<", client_of(bea).get(cup.get_absolute_url()).text)


def test_whoever_leaves_the_group_gets_no_board_and_no_news(ada, bea, cyd, client_of, clock):
    group = make_group(ada, bea, cyd)
    cup = announce(ada, ada, bea, cyd, group=group)
    group_members.remove(group, cyd)
    next_round(cup, clock)
    assert (game_of(cup, cyd), heard(client_of(cyd), cup)) == (None, 0)
    assert "cyd" not in client_of(ada).get(cup.get_absolute_url()).text


def test_a_members_only_site_shows_visitors_none(mo, ada, outsiders, client_of, settings):
    cup = announce(mo)
    settings.SWEEPER_MEMBERS_ONLY = settings.SWEEPER_GUESTS = True
    for client in outsiders:
        assert (opened(client, cup), heard(client, cup)) == (set(), 0)
        assert "Friday Cup" not in client.get("/").text
    assert (opened(client_of(ada), cup), heard(client_of(ada), cup)) == (set(PAGES), 3)


def test_its_code_opens_no_party_and_no_race(ada, bea, client_of):
    cup = announce(ada, group=make_group(ada))
    for path in (f"/party/{cup.code}/", f"/party/{cup.code}/screen/", f"/races/{cup.code}/"):
        assert client_of(bea).get(path).status_code == 404


def test_one_joins_once_and_leaves_only_before_the_start(mo, ada, bea, client_of, clock):
    cup, client = announce(mo, bea), client_of(ada)
    for button, count in (("join", 2), ("join", 2), ("leave", 1), ("leave", 1), ("join", 2)):
        assert notices_of(press(client, cup, button)) == ""
        assert cup.members.count() == count
    next_round(cup, clock)
    press(client, cup, "leave")
    assert cup.members.count() == 2


def test_the_banner_reaches_any_browser_of_a_player_who_joined_long_ago(
    mo, ada, bea, cyd, client_of, clock
):
    cup = announce(mo, ada, bea, starts_at=clock.now.replace(year=clock.now.year + 4))
    assert "race-banner" not in client_of(ada).get("/leaderboard/").text
    next_round(cup, clock)
    cache.clear()
    page = client_of(ada).get("/leaderboard/").text
    assert "Your tournament has started" in page
    assert cup.get_absolute_url() in page
    assert "race-banner" not in client_of(cyd).get("/leaderboard/").text


def test_no_list_holds_a_tile_and_a_move_changes_only_the_short_ones(
    mo, ada, bea, client, clock, pushes
):
    cup = announce(mo, ada, bea)
    next_round(cup, clock)
    game = game_of(cup, ada)
    pushed = pushes(lambda: clear_some(game, 2))
    stage, leaders, screen = (topics.signed(kind, cup.code) for kind in KINDS)
    assert set(pushed) == {leaders}
    assert [leaders in live_topics.refreshed_with(each) for each in (stage, screen)] == [
        False,
        True,
    ]
    for html in (
        *map(live_topics.snapshot, (stage, leaders, screen)),
        client.get(cup.get_absolute_url()).text,
    ):
        assert "data-tile=" not in html
