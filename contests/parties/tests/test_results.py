"""A finished round's places and points are fixed, and stay with whoever earned them."""

import csv
import io

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.changes import ban
from accounts.deletion import erase
from contests import limits
from contests.tests.partying import game_of, join, party_of, phone, points_of, press
from contests.tests.playing import clear_some, lose, notices_of, win
from leaderboard.scores import set_standing
from tests.cast import PASSWORD, claim_guest, sign_in

OPTIONS = {"level": "medium", "rounds": 5}


@pytest.fixture
def play(ada_client, clock):
    """A round that these players clear, in this order, and that the host then ends."""

    def round_of(party, *winners):
        press(ada_client, party, "start")
        clock.advance(seconds=5)
        games = [win(game_of(party, each), 50_000 + ms) for ms, each in enumerate(winners)]
        press(ada_client, party, "end-round")
        return games

    return round_of


@pytest.fixture
def points_in(ada_client):
    def downloaded(party):
        text = ada_client.get(f"{party.get_absolute_url()}results.csv").content.decode("utf-8-sig")
        return {row["Nickname"]: int(row["Points"]) for row in csv.DictReader(io.StringIO(text))}

    return downloaded


def guest_on_a_phone(party, nickname):
    client, _ = phone(party, nickname)
    return client, party.members.get(nickname=nickname).player


def sign_in_and_keep(client, name):
    client.post("/", {"login": name, "password": PASSWORD})
    claim_guest(client)


def test_a_host_who_stops_playing_changes_no_finished_round(ada, ada_client, play, points_in):
    party, mia = party_of(ada, "Mia", host_plays=True)
    play(party, ada, mia)
    press(ada_client, party, "options", **OPTIONS)
    assert points_in(party) == {"Mia": 144}
    assert "Round 1: place 2" in sign_in(Client(), mia).get(party.get_absolute_url()).text
    press(ada_client, party, "options", **OPTIONS, host_plays="on")
    assert points_in(party) == {"ada": 150, "Mia": 144}


@pytest.mark.parametrize("how", ["removed", "banned", "deleted"])
def test_a_player_who_goes_changes_no_finished_round(ada, bea, ada_client, play, points_in, how):
    party, mia = party_of(ada, "Mia")
    play(party, join(party, "Bee", bea), mia)
    if how == "removed":
        press(ada_client, party, "remove", member=bea.memberships.get().pk)
    else:
        (ban if how == "banned" else erase)(bea)
    assert points_in(party) == {"Mia": 144}


def test_hiding_a_win_moves_others_up_by_that_one_place_only(ada, bea, cyd, play, points_in):
    party, mia = party_of(ada, "Mia")
    _, second, _ = play(party, join(party, "Bee", bea), join(party, "Cy", cyd), mia)
    erase(bea)
    set_standing(second.score, "hidden")
    assert points_in(party) == {"Mia": 144, "Cy": 0}
    set_standing(second.score, "counted")
    assert points_in(party) == {"Cy": 144, "Mia": 140}


def test_one_who_was_removed_as_the_round_ended_gets_their_points_and_takes_nobodys(
    ada, ada_client, clock, points_in
):
    party, mia, leo = party_of(ada, "Mia", "Leo")
    press(ada_client, party, "start")
    clock.advance(seconds=5)
    win(game_of(party, mia), 50_000)
    press(ada_client, party, "remove", member=mia.memberships.get().pk)
    win(game_of(party, leo), 60_000)
    assert points_in(party) == {"Leo": 150}
    press(ada_client, party, "remove", undo=mia.memberships.get().pk)
    assert points_in(party) == {"Mia": 150, "Leo": 150}


def test_a_guests_points_survive_signing_in_to_an_account_in_the_party(ada, bea, play, points_in):
    party, leo = party_of(ada, "Leo")
    join(party, "Bee", bea)
    client, mia = guest_on_a_phone(party, "Mia")
    won, _ = play(party, mia, leo)
    sign_in_and_keep(client, "bea")
    assert points_in(party) == {"Bee": 150, "Leo": 144}
    assert f"/games/{won.public_id}/" in client.get(party.get_absolute_url()).text
    assert bea.scores.get().game == won


def test_of_two_runs_in_one_round_the_better_counts(ada, bea, play, points_in):
    party, leo = party_of(ada, "Leo")
    join(party, "Bee", bea)
    client, mia = guest_on_a_phone(party, "Mia")
    play(party, mia, bea, leo)
    play(party, bea, mia, leo)
    sign_in_and_keep(client, "bea")
    assert points_in(party) == {"Bee": 300, "Leo": 280}


def test_a_run_that_has_ended_is_not_given_up_for_an_untouched_board(
    ada, bea, ada_client, clock, points_in
):
    party, _ = party_of(ada, "Leo", lives=1)
    join(party, "Bee", bea)
    client, mia = guest_on_a_phone(party, "Mia")
    press(ada_client, party, "start")
    clock.advance(seconds=5)
    earned = points_of(lose(clear_some(game_of(party, mia), 10)))
    sign_in_and_keep(client, "bea")
    press(ada_client, party, "end-round")
    assert points_in(party)["Bee"] == earned > 0


def test_a_guest_who_signs_in_as_the_host_who_sits_out_plays_on(ada, ada_client, play, points_in):
    party, *_ = party_of(ada, host_plays=True)
    press(ada_client, party, "options", **OPTIONS)
    client, mia = guest_on_a_phone(party, "Mia")
    play(party, mia)
    sign_in_and_keep(client, "ada")
    assert points_in(party) == {"Mia": 150}


def test_the_standings_cost_no_more_queries_after_many_rounds(ada, client, play):
    def queries_for_the_screen():
        with CaptureQueriesContext(connection) as queries:
            client.get(f"{party.get_absolute_url()}screen/")
        return len(queries)

    party, _ = party_of(ada, "Mia")
    play(party)
    after_one = queries_for_the_screen()
    for _ in range(3):
        play(party)
    assert queries_for_the_screen() == after_one


@pytest.mark.parametrize("rounds", ["", "0", "99", "x"])
def test_unfinished_options_hold_up_no_other_button(ada, ada_client, points_in, rounds):
    party, mia, leo = party_of(ada, "Mia", "Leo")
    for button, fields in [
        ("remove", {"member": mia.memberships.get().pk}),
        ("rename", {"member": leo.memberships.get().pk, "nickname": "Leon"}),
        ("lock", {}),
        ("add-round", {}),
    ]:
        page = press(ada_client, party, button, level="hard", rounds=rounds, **fields)
        assert notices_of(page) == ""
    party.refresh_from_db()
    assert points_in(party) == {"Leon": 0}
    assert (party.is_locked, party.round_count, party.level) == (True, 6, "hard")


def test_a_host_who_wants_to_play_can_make_space_in_a_full_party(ada, ada_client, points_in):
    party, *_ = party_of(ada)
    for number in range(limits.MOST_MEMBERS):
        join(party, f"Pupil {number}")
    press(ada_client, party, "remove", member=party.members.first().pk, **OPTIONS, host_plays="on")
    assert "Pupil 0" not in points_in(party)
