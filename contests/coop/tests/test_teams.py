"""Making a team, coming and going, and what its host can do."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import changes, merging
from contests import limits
from contests.coop import hosting, joining, lists
from contests.coop.models import Team
from contests.coop.tests.teaming import SMALL, playing_team, team_of
from games import topics as game_topics
from games.models import Game
from games.refusals import Refusal
from games.tests.boards import PROVEN_MINE, PROVEN_SAFE
from games.tests.teaming import act, clear
from live.topics import refreshed_with, snapshot
from tests.cast import make_guest, make_player, make_pupil, sign_in

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def browser(player=None):
    return sign_in(Client(), player) if player else Client()


def press(player, team, button, **fields):
    response = browser(player).post(f"{team.get_absolute_url()}{button}/", fields)
    team.refresh_from_db()
    return response


def list_topic(team, player=None):
    return lists.topic(team, player.pk if player else team.host.player_id)


def names_in(game):
    return [str(each) for each in game.team() if not each.has_left]


def test_a_member_makes_a_team_and_deals_its_first_board(ada, ada_client):
    assert 'id="new-coop"' in ada_client.get("/races/").text
    fields = {"level": " Custom", "width": "12", "height": "7", "mines": "9", "mode": "no-guess"}
    page = ada_client.post("/coop/new/", fields | {"lives": "1"}, follow=True).text
    assert all(f'id="{name}"' in page for name in ("board", "shares", "new-game", "qr"))
    team = Team.objects.get()
    press(ada, team, "deal")
    game = team.game
    assert (game.grid, game.mine_count, game.mode, game.lives) == ((12, 7), 9, "no-guess", 1)
    assert team.get_absolute_url() in ada_client.get("/races/").text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (SMALL | {"mines": "99"}, "holds from 1 to 16 mines"),
        ({"level": "<b>"}, "no such level"),
        ({"lives": "2"}, "three lives or one"),
    ],
)
def test_a_board_that_cannot_be_is_explained_and_makes_nothing(client, fields, words):
    assert words in client.post("/coop/new/", fields, headers=HTMX).text
    assert not Team.objects.exists()
    assert "guest" not in client.session


def test_new_rooms_are_limited(ada, ada_client, monkeypatch):
    monkeypatch.setattr(limits, "NEW_ROOMS", 1)
    team_of(ada)
    assert "The limit is 1 new co-op rooms" in ada_client.post("/coop/new/", headers=HTMX).text


def test_a_visitor_makes_a_team_and_is_its_host_under_a_nickname(client):
    address = client.post("/coop/new/").url
    assert 'id="nickname"' in client.get(address).text
    assert 'id="new-game"' in client.post(address, {"nickname": " Gus "}, follow=True).text


def test_a_guest_joins_in_mid_game_once_however_often_they_tap(ada, client):
    team, game = playing_team(ada)
    address = team.get_absolute_url()
    client.get(address)
    before_the_answer = Client()
    before_the_answer.cookies.load({name: each.value for name, each in client.cookies.items()})
    for each in (client, client, before_the_answer):
        page = each.post(address, {"nickname": " Gus B. "}, follow=True).text
        assert f'data-game="{game.public_id}"' in page
        assert "<template data-ahead>" in page
    assert names_in(game) == ["ada", "Gus B."]


def test_a_nickname_that_is_taken_makes_no_guest(ada, client):
    page = client.post(team_of(ada).get_absolute_url(), {"nickname": "ADA"}).text
    assert "is taken in this team" in page
    assert "guest" not in client.session


def test_a_pasted_link_or_code_leads_to_the_team(ada, client):
    team = team_of(ada)
    for typed in (f" http://example.org/coop/{team.room.code}/ ", team.room.code.upper()):
        assert client.get("/races/", {"code": typed}).url == team.get_absolute_url()


def test_a_wrong_code_says_so_and_guessing_is_limited(ada, client):
    address = team_of(ada).get_absolute_url()
    client.get(address)
    wrong = client.get("/coop/abcdefgh/")
    assert (wrong.status_code, "No co-op board has this address" in wrong.text) == (404, True)
    for _ in range(25):
        client.get("/coop/abcdefgh/")
    assert client.get(address).status_code == 429


def test_the_eleventh_is_told_that_it_is_full_until_somebody_leaves(ada, bea):
    others = [make_player(f"p{n}") for n in range(9)]
    team = team_of(ada, *others)
    address = team.get_absolute_url()
    assert "full: it takes 10 players" in browser(bea).post(address, {"nickname": "bea"}).text
    press(others[0], team, "leave")
    assert browser(bea).post(address, {"nickname": "bea"}).url == address


def test_a_locked_door_keeps_only_newcomers_out(ada, bea, cyd):
    team = team_of(ada, bea)
    address = team.get_absolute_url()
    press(ada, team, "lock")
    assert "locked the door" in browser(cyd).post(address, {"nickname": "cyd"}).text
    assert 'id="board"' in browser(bea).get(address).text
    press(ada, team, "lock", undo="")
    assert 'id="join"' in browser(cyd).get(address).text


def test_the_last_to_leave_unlocks_the_door(ada):
    press(ada, team := team_of(ada), "lock")
    press(ada, team, "leave")
    assert 'id="join"' in browser(ada).get(team.get_absolute_url()).text


def test_a_removed_player_loses_the_board_at_once_until_the_host_undoes_it(ada, bea, pushes):
    team, game = playing_team(ada, bea)
    member, known = bea.memberships.get().pk, game_topics.of(game)
    assert pushes(lambda: press(ada, team, "remove", member=member))[known] == "<p></p>"
    assert act(game, bea, "reveal", PROVEN_SAFE).refusal == "gone"
    page = browser(bea).post(team.get_absolute_url(), {"nickname": "bea"}).text
    assert "has removed you from this team" in page
    assert 'id="board"' not in page
    press(ada, team, "remove", undo=member)
    assert act(game, bea, "reveal", PROVEN_SAFE).refusal is None


def test_a_ban_takes_the_seat_the_topic_and_the_name(ada, bea):
    team, game = playing_team(ada, bea)
    act(game, bea, "flag", PROVEN_MINE)
    known, client = game_topics.of(game), browser(bea)
    changes.ban(bea)
    assert snapshot(known) == "<p></p>"
    assert act(game, bea, "reveal", PROVEN_SAFE).refusal == "gone"
    assert 'id="board"' not in client.get(team.get_absolute_url()).text
    assert "bea" not in snapshot(list_topic(team))


@pytest.mark.parametrize("way", ["remove", "leave"])
def test_whoever_is_out_of_the_team_reads_no_more_of_its_list(ada, bea, way):
    team, _ = playing_team(ada, bea)
    assert "ada" in snapshot(known := list_topic(team, bea))
    press(ada if way == "remove" else bea, team, way, member=bea.memberships.get().pk)
    assert snapshot(known) == '<div id="shares"></div>'


@pytest.mark.parametrize("was_removed", [False, True])
def test_a_guest_who_signs_in_as_a_pupil_is_out_of_the_team(ada, was_removed):
    guest, pupil = make_guest(), make_pupil("pia", ada)
    team, game = playing_team(ada, guest)
    hosting.set_removed(team, place := guest.memberships.get().pk, was_removed, timezone.now())
    merging.promise(guest, pupil)
    merging.merge(guest, pupil)
    hosting.set_removed(team, place, False, timezone.now())
    assert 'id="board"' not in browser(pupil).get(team.get_absolute_url()).text
    assert act(game, pupil, "reveal", PROVEN_SAFE).refusal == "gone"


def test_when_the_host_leaves_the_next_is_host_and_their_share_stays(ada, bea):
    team, game = playing_team(ada, bea)
    press(ada, team, "leave")
    assert 'id="new-game"' in browser(bea).get(team.get_absolute_url()).text
    assert "Has left." in snapshot(list_topic(team))
    assert clear(game, bea).status == "won"


@pytest.mark.parametrize("who", ["visitor", "guest", "stranger", "teammate"])
def test_only_the_host_deals_locks_and_removes(ada, bea, cyd, who):
    team, game = playing_team(ada, bea)
    player = {"visitor": None, "guest": make_guest(), "stranger": cyd, "teammate": bea}[who]
    fields = {"shown": game.handle, "gives-up": "", "member": bea.memberships.get().pk}
    for button in ("deal", "lock", "remove"):
        assert press(player, team, button, **fields).status_code == 403
    assert (team.game, team.room.is_locked, names_in(game)) == (game, False, ["ada", "bea"])
    if who != "teammate":
        page = browser(player).get(team.get_absolute_url()).text
        assert game.public_id not in page
        assert list_topic(team) not in page


def test_the_list_needs_its_signature_and_a_members_only_site_an_account(ada, settings):
    team, game = playing_team(ada)
    names = [list_topic(team), game_topics.of(game)]
    assert snapshot(f"coop.{team.room.code}/{ada.pk}") is None
    settings.SWEEPER_MEMBERS_ONLY = settings.SWEEPER_GUESTS = True
    assert browser(make_guest()).get("/live/", {"topic": names}).json() == {}
    assert browser(ada).get("/live/", {"topic": names}).json().keys() == set(names)


def test_a_pupil_neither_makes_a_team_nor_joins_one(ada):
    pupil, team = browser(make_pupil("pia", ada)), team_of(ada)
    assert "only inside its groups" in pupil.post("/coop/new/", headers=HTMX).text
    pupil.post(team.get_absolute_url(), {"nickname": "pia"})
    assert team.room.members.count() == 1


def test_the_list_says_at_once_who_hit_a_mine_and_how_the_board_was_shared(ada, bea, pushes):
    team, game = playing_team(ada, bea)
    topic = list_topic(team)
    assert refreshed_with(topic) & pushes(lambda: act(game, bea, "reveal", PROVEN_MINE)).keys()
    assert 'data-hit="bea hit a mine."' in snapshot(topic)
    assert refreshed_with(topic) & pushes(lambda: clear(game, bea)).keys()
    assert 'data-phase="over"' in (result := snapshot(topic))
    assert result.count("Tiles: 10.") == result.count(">50%<") == 2


def test_anyone_plays_again_and_two_who_ask_get_one_board_with_the_same_seats(ada, bea, cyd):
    team, first = playing_team(ada, cyd, bea)
    clear(first, bea)
    press(cyd, team, "leave")
    for player in (bea, ada):
        press(player, team, "deal", shown=first.handle)
    assert Game.objects.count() == 2
    assert [(each.mark, str(each)) for each in team.game.team()] == [("A", "ada"), ("C", "bea")]


def test_a_board_under_way_is_replaced_only_after_a_yes(ada, bea):
    team, game = playing_team(ada, bea)
    press(ada, team, "deal", shown=game.handle)
    assert team.game == game
    press(ada, team, "deal", shown=game.handle, level="hard", **{"gives-up": ""})
    assert act(game, bea, "reveal", PROVEN_SAFE).refusal == "gone"
    unstarted = team.game
    press(ada, team, "deal", shown=unstarted.handle)
    assert team.game.level == "hard"
    assert not Game.objects.filter(pk=unstarted.pk).exists()


def test_a_board_waits_a_week_from_its_last_move(ada, bea, clock):
    team, game = playing_team(ada, bea)
    clock.advance(days=6)
    act(game, bea, "reveal", PROVEN_SAFE)
    clock.advance(days=6, hours=23)
    assert 'id="board"' in browser(bea).get(team.get_absolute_url()).text
    clock.advance(hours=1)
    for player in (bea, None):
        page = browser(player).get(team.get_absolute_url())
        assert (page.status_code, "for 7 days, so it has closed" in page.text) == (410, True)
    assert act(game, bea, "flag", PROVEN_MINE).refusal == "out-of-time"
    assert browser(bea).get(f"/games/{game.public_id}/").status_code == 200


@pytest.mark.postgresql_only
def test_a_rush_at_the_door_fills_each_seat_once(transactional_db, ada):
    _, game = playing_team(ada)

    def join(player):
        try:
            joining.join(Team.objects.get(), player, player.username, timezone.now())
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as threads:
        refusals = list(threads.map(join, [make_player(f"p{n}") for n in range(12)]))
    assert refusals.count("full") == 3
    assert [each.seat for each in game.team()] == list(range(10))
