"""How runs and races end, and what their players are told."""

import re

import pytest
from django.utils.html import strip_tags

from accounts.changes import ban
from accounts.deletion import erase
from contests.races import lists, starting
from contests.tests.playing import (
    clear_some,
    daily_game,
    lose,
    notices_of,
    race_of,
    results_of,
    win,
)
from games.tests.playing import move
from leaderboard.results.figures import figures_of
from leaderboard.scores import set_standing


def is_over(race):
    return race.rounds.get().is_over


def told(client, race):
    """The sentence about one's own place, which stands above the others' boards."""
    sentence, _, _ = client.get(f"{race.get_absolute_url()}place/").text.partition("</p>")
    return " ".join(strip_tags(sentence).split())


def test_a_race_ends_a_minute_after_the_last_move_of_those_who_are_awaited(ada, bea, clock):
    race, first, second = race_of(ada, bea)
    clock.advance(seconds=3 + 30)
    win(first, 20_000)
    move(second, "flag", second.mines.index("*"), 30_000)
    assert f'data-early-ms="{600_000 - 90_000}"' in lists.race_snapshot(race.code)
    clock.advance(seconds=59)
    assert not is_over(race)
    clock.advance(seconds=1)
    assert is_over(race)
    assert [run.status for run in results_of(race)] == ["won", "stopped"]


def test_a_player_who_thinks_is_left_alone_until_awaited_and_is_then_warned(ada, bea, clock):
    race, first, _ = race_of(ada, bea)
    clock.advance(seconds=3 + 300)
    assert not is_over(race)
    lose(first, 300_000)
    clock.advance(seconds=14)
    assert not is_over(race)
    clock.advance(seconds=1)
    assert is_over(race)


def test_a_player_who_has_finished_still_sees_the_time_left(ada, bea, ada_client, clock):
    race, game, _ = race_of(ada, bea)
    clock.advance(seconds=3 + 10)
    win(game, 10_000)
    assert 'data-clock="590000"' in ada_client.get(race.get_absolute_url()).text


def test_a_racer_can_give_up_once_and_keeps_their_progress(ada, bea, cyd, client_of, clock):
    def give_up(player):
        return client_of(player).post(f"{race.get_absolute_url()}give-up/", follow=True)

    race, game, _ = race_of(ada, bea)
    assert "not started" in notices_of(give_up(ada))
    clock.advance(seconds=3 + 20)
    clear_some(game, 5)
    progress = results_of(race)[0].progress
    give_up(ada)
    give_up(cyd)
    clock.advance(seconds=5)
    page = give_up(ada)
    assert ("This run ended early" in page.text, "Out of time" in page.text) == (True, False)
    runs = results_of(race)
    assert [run.status for run in runs] == ["gave-up", "playing"]
    assert (runs[0].progress, ada.games.get().time_ms) == (progress, 20_000)
    assert give_up(bea).context["phase"] == "over"


def test_every_racer_is_told_their_place(ada, bea, cyd, client_of, clock):
    race, first, second, third = race_of(ada, bea, cyd)
    clock.advance(seconds=3 + 10)
    assert told(client_of(ada), race).startswith("Give up")
    score = win(first, 9000).score
    clear_some(second, 3)
    lose(third)
    assert told(client_of(ada), race) == "You won!"
    assert told(client_of(cyd), race) == "You are in place 3 of 3 so far."
    win(second, 10_000)
    assert told(client_of(bea), race) == "You took place 2 of 3."
    assert told(client_of(cyd), race) == "You took place 3 of 3."
    assert "ada has won." in strip_tags(lists.race_snapshot(race.code))
    set_standing(score, "held")
    assert "held for review" in told(client_of(ada), race)
    assert told(client_of(bea), race) == "You won!"


@pytest.mark.parametrize(("kind", "limit"), [("race", "600.000 s"), ("daily", "1800.000 s")])
def test_running_out_of_time_shows_the_limit_and_true_progress(ada, bea, clock, kind, limit):
    game = race_of(ada, bea)[1] if kind == "race" else daily_game(ada)
    clock.advance(days=1)
    game.refresh_from_db()
    figures = {figure.name: figure.value for figure in figures_of(game, board_is_public=True)}
    opened = sum(map(str.isdigit, game.tiles))
    assert (figures["Time"], figures["Progress"]) == (limit, f"{100 * opened // 216}%")
    assert (game.result_name, "Efficiency" in figures) == ("Out of time", False)


def test_a_late_rematch_leads_to_a_lobby_where_the_others_meet_too(ada, bea, cyd, client_of, clock):
    def rematch(player, of):
        return client_of(player).post(f"{of.get_absolute_url()}rematch/", follow=True).context

    race, *games = race_of(ada, bea, cyd)
    for game in games:
        lose(game)
    second = [rematch(player, race)["race"] for player in (ada, bea)][-1]
    starting.start(second, ada)
    assert rematch(bea, race)["race"] == second
    late = rematch(cyd, race)
    assert (late["phase"], late["role"]) == ("lobby", "host")
    clock.advance(minutes=11)
    assert rematch(ada, second)["race"] == rematch(bea, race)["race"] == late["race"]


def test_giving_up_without_a_move_scores_nothing(ada, bea, ada_client, clock):
    race, *_ = race_of(ada, bea, level="easy")
    clock.advance(seconds=5)
    page = ada_client.post(f"{race.get_absolute_url()}give-up/", follow=True)
    assert re.findall(r'<progress max="100" value="(\d+)"', page.text) == ["0", "0"]


@pytest.mark.parametrize("depart", [ban, erase])
def test_a_finished_race_keeps_its_places_when_its_winner_goes(ada, bea, client_of, clock, depart):
    race, first, second = race_of(ada, bea)
    clock.advance(seconds=3 + 10)
    win(first, 9000)
    win(second, 10_000)
    depart(ada)
    assert told(client_of(bea), race) == "You took place 2 of 2."
