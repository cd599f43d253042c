from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import deletion
from accounts.changes import ban
from accounts.tests.forms import export_of
from contests import limits
from contests.parties import hosting
from contests.parties.models import Party
from contests.rooms import topics as room_topics
from contests.rooms.models import Member, Round
from contests.tests.partying import game_of, join, party_of, points_of, press, state_of, table_of
from contests.tests.playing import clear_some, lobby_of, lose, member_id, names_in, notices_of, win
from games.tests.playing import move
from leaderboard import scores
from leaderboard.models import Score, Standing
from tests.cast import sign_in


@pytest.fixture
def start(clock):
    def past_the_countdown(party):
        hosting.start_round(party)
        clock.advance(seconds=5)

    return past_the_countdown


@pytest.fixture
def page_of():
    return lambda party, player: sign_in(Client(), player).get(party.get_absolute_url()).text


def test_points_are_the_percent_cleared_and_a_bonus_for_finishing(ada, start, clock):
    party, mia, leo, zoe, _ = party_of(ada, "Mia", "Leo", "Zoe", "Asleep")
    start(party)
    win(game_of(party, leo), 50_000)
    win(game_of(party, mia), 60_000)
    share = points_of(clear_some(game_of(party, zoe), 10))
    hosting.end_round(party, clock.now)
    assert table_of(party) == [
        (1, "Leo", 150),
        (2, "Mia", 144),
        (3, "Zoe", share),
        (4, "Asleep", 0),
    ]


def test_the_opening_that_everyone_is_given_earns_nothing(ada, start, clock):
    party, mia, leo = party_of(ada, "Mia", "Leo", level="easy", lives=1)
    start(party)
    lose(game_of(party, mia))
    move(game := game_of(party, leo), "flag", game.mines.index("*"))
    hosting.end_round(party, clock.now)
    assert table_of(party) == [(1, "Mia", 0), (1, "Leo", 0)]


def test_a_party_goes_from_its_lobby_to_its_podium_and_tells_each_their_place(ada, start, page_of):
    party, mia, leo = party_of(ada, "Mia", "Leo", round_count=2)
    start(party)
    late = join(party, "Late")
    assert 'id="board"' in page_of(party, mia)
    assert "You play from the next one" in page_of(party, late)
    win(game_of(party, mia), 50_000)
    win(game_of(party, leo), 60_000)
    assert "You are in place 2 of 3" in page_of(party, leo)
    start(party)
    for time_ms, player in enumerate((leo, mia, late), 50_000):
        win(game_of(party, player), time_ms)
    assert table_of(party) == [(1, "Mia", 294), (1, "Leo", 294), (3, "Late", 140)]
    assert "You won the party!" in page_of(party, leo)
    last = page_of(party, late)
    assert "You finished in place 3 of 3" in last
    assert 'id="podium"' in last
    assert "guest " not in last


def test_a_mine_costs_a_life_unless_the_host_chose_otherwise(ada, start):
    for lives, status in ((3, "playing"), (1, "lost")):
        party, mia = party_of(ada, "Mia", lives=lives)
        start(party)
        assert lose(game_of(party, mia)).status == status


def test_a_round_ends_at_its_limit(ada, start, clock):
    party, _ = party_of(ada, "Mia")
    start(party)
    clock.advance(limits.RACE_TIME["medium"])
    assert state_of(party).stage == "standings-1"


def test_a_round_is_no_race_that_others_can_open_or_steer(ada, ada_client, start):
    party, _ = party_of(ada, "Mia", host_plays=True)
    start(party)
    code = party.code
    assert ada_client.get(f"/races/{code}/").status_code == 404
    for button in ("ready", "start", "rematch"):
        assert ada_client.post(f"/races/{code}/{button}/").status_code == 404


@pytest.mark.parametrize(
    "button", ["options", "start", "end-round", "add-round", "finish", "lock", "rename", "remove"]
)
def test_only_the_host_has_the_buttons(ada, client, button):
    party, mia = party_of(ada, "Mia")
    before = list(Party.objects.values()), list(Member.objects.values())
    page = press(sign_in(client, mia), party, button, member=member_id(mia), nickname="Queen")
    assert "Only the host" in notices_of(page)
    assert (list(Party.objects.values()), list(Member.objects.values())) == before


def test_a_double_tap_or_a_stale_page_does_nothing_twice(ada, ada_client):
    party, _ = party_of(ada, "Mia")
    for button, number, stage in [
        ("start", 1, "running-1"),
        ("start", 1, "running-1"),
        ("end-round", 1, "standings-1"),
        ("start", 1, "standings-1"),
        ("start", 2, "running-2"),
        ("end-round", 1, "running-2"),
        ("add-round", 6, "running-2"),
        ("add-round", 6, "running-2"),
        ("finish", 1, "running-2"),
    ]:
        assert notices_of(press(ada_client, party, button, round=number)) == ""
        assert state_of(party).stage == stage
    assert state_of(party).party.round_count == 6


def test_a_round_needs_a_player(ada, ada_client):
    assert "Nobody has joined" in notices_of(press(ada_client, party_of(ada)[0], "start"))


def test_a_host_can_skip_to_the_podium_and_then_add_a_round(ada, ada_client):
    party, _ = party_of(ada, "Mia")
    for button in ("start", "end-round", "finish"):
        press(ada_client, party, button)
    assert "This party is over" in notices_of(press(ada_client, party, "start"))
    assert "Start round 2 of 2" in press(ada_client, party, "add-round").text


def test_a_round_starts_with_the_options_on_the_hosts_page(ada, ada_client):
    party, _ = party_of(ada, "Mia")
    page = press(ada_client, party, "start", level="easy", rounds=3, mine="ends", host_plays="on")
    assert 'id="board"' in page.text
    assert 'id="end-round"' in page.text
    assert (game_of(party, ada).level, game_of(party, ada).lives) == ("easy", 1)


def test_a_rename_can_be_undone(ada, ada_client):
    party, mia, _ = party_of(ada, "Rude", "Leo")
    refused = press(ada_client, party, "rename", member=member_id(mia), nickname="leo")
    assert "is taken" in notices_of(refused)
    page = press(ada_client, party, "rename", member=member_id(mia), nickname="Mia")
    assert names_in(page.text.partition('id="members"')[2]) == ["Mia", "Leo"]
    for _twice in range(2):
        page = press(ada_client, party, "rename", undo=member_id(mia))
        assert names_in(page.text.partition('id="members"')[2]) == ["Rude", "Leo"]


def test_a_change_to_a_player_leads_to_its_undo_button_and_a_refusal_to_its_reason(ada, ada_client):
    party, mia = party_of(ada, "Mia")
    for nickname, place in (("Queen", "#changes"), ("", "")):
        page = press(ada_client, party, "rename", member=member_id(mia), nickname=nickname)
        assert page.redirect_chain == [(party.get_absolute_url() + place, 302)]


def test_a_removal_can_be_undone_with_the_points(ada, ada_client, start, page_of):
    party, mia, leo = party_of(ada, "Mia", "Leo")
    start(party)
    win(game_of(party, mia), 50_000)
    win(game_of(party, leo), 60_000)
    press(ada_client, party, "remove", member=member_id(mia))
    assert "has removed you" in page_of(party, mia)
    sign_in(Client(), mia).post(party.get_absolute_url(), {"nickname": "Back"})
    assert table_of(party) == [(1, "Leo", 144)]
    join(party, "Mia")
    press(ada_client, party, "remove", undo=member_id(mia))
    assert table_of(party) == [(1, "Mia 2", 150), (2, "Leo", 144), (3, "Mia", 0)]


def test_a_round_waits_for_a_removed_player_only_as_long_as_an_undo_takes(
    ada, ada_client, start, clock
):
    party, mia, leo = party_of(ada, "Mia", "Leo")
    start(party)
    win(game_of(party, mia))
    press(ada_client, party, "remove", member=member_id(leo))
    press(ada_client, party, "remove", undo=member_id(leo))
    assert game_of(party, leo).is_in_progress
    press(ada_client, party, "remove", member=member_id(leo))
    clock.advance(limits.UNDO_TIME)
    assert state_of(party).phase == "standings"


def test_a_round_waits_for_a_phone_that_has_lost_its_network(ada, start, clock):
    party, mia, _ = party_of(ada, "Mia", "Leo")
    start(party)
    win(game_of(party, mia))
    clock.advance(minutes=9)
    assert state_of(party).phase == "running"


def test_a_latecomer_is_welcomed_and_a_player_is_led_to_their_replay(ada, start, clock, page_of):
    party, mia = party_of(ada, "Mia")
    start(party)
    won = win(game_of(party, mia))
    assert "You are in, " in page_of(party, join(party, "Leo"))
    assert f'href="/games/{won.public_id}/"' in page_of(party, mia)


def test_a_host_cannot_reach_into_another_party(ada, bea, ada_client):
    _, stranger = party_of(bea, "Mia")
    page = press(ada_client, party_of(ada)[0], "remove", member=member_id(stranger))
    assert "not in this party" in notices_of(page)


def test_a_held_win_keeps_its_points_and_a_hidden_one_loses_them(ada, bea, start, pushes):
    party, mia = party_of(ada, "Mia")
    join(party, "Bee", bea)
    start(party)
    win(game_of(party, bea), 50_000)
    win(game_of(party, mia), 60_000)
    scores.set_standing(Score.objects.get(), Standing.HELD)
    assert table_of(party) == [(1, "Bee", 150), (2, "Mia", 144)]
    pushed = pushes(lambda: scores.set_standing(Score.objects.get(), Standing.HIDDEN))
    assert names_in(pushed[room_topics.signed(room_topics.PARTY, party.code)]) == ["Mia", "Bee"]
    assert table_of(party) == [(1, "Mia", 150), (2, "Bee", 0)]


@pytest.mark.parametrize("leave", [ban, deletion.mark_deleted, deletion.erase])
def test_a_banned_or_deleted_player_leaves_the_lists(ada, bea, pushes, leave):
    party, _ = party_of(ada, "Mia")
    join(party, "Bee", bea)
    assert names_in(
        pushes(lambda: leave(bea))[room_topics.signed(room_topics.PARTY, party.code)]
    ) == ["Mia"]


@pytest.mark.parametrize("leave", [ban, deletion.erase])
def test_a_party_ends_when_its_host_is_banned_or_deleted(ada, page_of, leave):
    party, mia = party_of(ada, "Mia")
    leave(ada)
    assert "its host has left" in page_of(party, mia)


def test_the_export_has_a_players_parties(ada, ada_client):
    party, _ = party_of(ada, "Mia", host_plays=True)
    contests = export_of(ada_client)["contests"]
    assert [(each["code"], each["nickname"]) for each in contests["parties"]] == [
        (party.code, "ada")
    ]
    assert [each["code"] for each in contests["parties_hosted"]] == [party.code]


def test_prune_deletes_a_party_that_was_left_long_ago_but_not_its_games(ada, start, clock):
    old, _ = party_of(ada, "Mia", host_plays=True)
    start(old)
    clock.advance(days=401)
    recent, _ = party_of(ada, "Mia")
    call_command("prune", stdout=StringIO())
    assert (list(Party.objects.all()), Round.objects.count()) == ([recent], 0)
    assert ada.games.get().status == "expired"


def test_the_export_has_an_entry_for_each_round_and_each_race(ada, ada_client, start, clock):
    party_of(ada, host_plays=True)
    party, _ = party_of(ada, "Mia", host_plays=True)
    for _ in range(2):
        start(party)
        hosting.end_round(party, clock.now)
    lobby = lobby_of(ada, level="hard")
    races = export_of(ada_client)["contests"]["races"]
    games = [game.public_id for game in ada.games.order_by("pk")]
    assert [(each["code"], each["level"], each["public_id"]) for each in races] == [
        *((party.code, "medium", game) for game in games),
        (lobby.code, "hard", None),
    ]
    assert {(each["is_removed"], each["gave_up"]) for each in races} == {(False, False)}
