import pytest

from accounts import changes
from accounts.deletion import erase, mark_deleted
from contests.daily import ranking, topics
from contests.daily.models import DailyBoard
from contests.tests.playing import daily_game, looks_in, lose, names_in, notices_of, win
from games.solver import service
from games.tests.playing import move, started_game
from leaderboard.scores import set_standing
from tests.cast import make_player


def ranked(clock):
    return names_in(ranking.snapshot(clock.today.isoformat()))


def test_looking_starts_nothing_and_shows_no_tile(ada_client, bea):
    daily_game(bea)
    page = ada_client.get("/daily/")
    assert looks_in(page) == {"hidden"}
    assert 'id="new-game"' in page.text
    assert "rests on honour" in page.text
    assert "second account" not in page.text
    assert DailyBoard.objects.get().attempts.count() == 1


def test_a_visitor_sees_the_ranking_and_cannot_start(client, ada):
    win(daily_game(ada))
    page = client.get("/daily/").text
    assert names_in(page) == ["ada"]
    assert "Sign in to play" in page
    assert client.post("/daily/start/").url.startswith("/?next=")


def test_a_reload_resumes_the_attempt(ada_client, ada):
    assert "0" in looks_in(ada_client.post("/daily/start/", follow=True))
    game = ada.games.get()
    move(game, "flag", game.mines.index("*"))
    page = ada_client.get("/daily/")
    assert "flag" in looks_in(page)
    assert f'data-game="{game.public_id}"' in page.text
    assert not any(f'id="{name}"' in page.text for name in ("new-game", "get-hint", "pause"))


def test_an_attempt_that_was_left_shows_as_out_of_time(ada_client, ada, clock):
    daily_game(ada)
    clock.advance(minutes=31)
    page = ada_client.get("/daily/").text
    assert "Out of time." in page
    assert "Ran out of time" in page


def test_the_page_says_that_a_solo_game_is_kept(ada_client, ada):
    assert "solo-note" not in ada_client.get("/daily/").text
    started_game(ada)
    assert "It is kept for you" in ada_client.get("/daily/").text


def test_a_failing_solver_costs_no_attempt(ada_client, ada, monkeypatch):
    async def fail(*_):
        raise service.SolverError("The solver is busy.")

    monkeypatch.setattr(service, "deal_no_guess", fail)
    assert notices_of(ada_client.post("/daily/start/", follow=True)) == "The solver is busy."
    assert not ada.games.exists()


def test_winners_rank_by_time_and_of_equals_the_earlier(ada, bea, cyd, clock, client_of):
    win(daily_game(ada), 70_000)
    win(daily_game(cyd), 60_000)
    win(daily_game(bea), 60_000)
    lose(daily_game(make_player("dot")))
    assert ranked(clock) == ["cyd", "bea", "ada"]
    page = client_of(bea).get("/daily/").text
    assert "Rank 2" in page
    assert "3 of 4 players cleared it." in page


@pytest.mark.parametrize(
    "take_out",
    [
        lambda game: set_standing(game.score, "held"),
        lambda game: set_standing(game.score, "hidden"),
        lambda game: changes.ban(game.player),
        lambda game: mark_deleted(game.player),
        lambda game: erase(game.player),
    ],
    ids=["held", "hidden", "banned", "deleted", "erased"],
)
def test_a_result_that_stops_counting_leaves_every_open_ranking(ada, bea, clock, pushes, take_out):
    fastest = win(daily_game(ada), 50_000)
    win(daily_game(bea))
    assert names_in(pushes(lambda: take_out(fastest))[topics.daily_topic(clock.today)]) == ["bea"]


def test_a_win_is_pushed_but_a_move_is_not(ada, clock, pushes):
    game = daily_game(ada)
    safe = next(t for t, look in enumerate(game.tiles) if look == "." == game.mines[t])
    assert pushes(lambda: move(game, "reveal", safe, 1)) == {}
    assert names_in(pushes(lambda: win(game))[topics.daily_topic(clock.today)]) == ["ada"]


def test_fair_play_holds_an_inhuman_win(ada_client, ada, clock, settings):
    settings.SWEEPER_FAIR_PLAY = True
    win(daily_game(ada), 500)
    assert ranked(clock) == []
    assert "Held for review" in ada_client.get("/daily/").text


@pytest.mark.parametrize(
    ("standing", "told"), [("held", "held for review"), ("hidden", "not ranked")]
)
def test_a_win_that_does_not_count_is_not_shared_as_cleared(ada_client, ada, standing, told):
    set_standing(win(daily_game(ada)).score, standing)
    page = ada_client.get("/daily/")
    assert page.context["share_text"].splitlines()[1] == f"Finished in 60.000 s, {told}"
    assert 'data-outcome="cleared"' not in page.text


def test_the_shared_result_holds_the_day_the_time_and_the_streak(ada_client, ada, clock):
    win(daily_game(ada))
    clock.advance(days=1)
    win(daily_game(ada), 61_234)
    assert ada_client.get(f"/daily/{clock.today}/mine/").context["share_text"].splitlines() == [
        f"Sweeper daily {clock.today}",
        "Cleared in 61.234 s",
        "2 days in a row",
        "http://testserver/daily/",
    ]


def test_a_long_ranking_is_paged_at_a_fixed_cost(db, client, clock, django_assert_num_queries):
    for place in range(27):
        win(daily_game(make_player(f"p{place:02}")), 60_000 + place)
    assert len(names_in(client.get(f"/daily/{clock.today}/").text)) == 25
    assert names_in(client.get(f"/daily/{clock.today}/?page=99").text) == ["p25", "p26"]
    with django_assert_num_queries(4):
        ranked(clock)


def test_a_day_that_nobody_played_says_so(client, db):
    assert "Nobody played on this day." in client.get("/daily/2020-2-29/").text


@pytest.mark.parametrize("day", ["2999-01-01", "2021-02-29", "0001-01-01", "%00", "9" * 5000])
def test_a_day_that_has_not_begun_says_so(ada_client, day):
    page = ada_client.get(f"/daily/{day}/")
    assert (page.status_code, "No such day" in page.text) == (404, True)
    assert ada_client.get(f"/daily/{day}/mine/").status_code == 404
    assert ranking.snapshot(day) is None
