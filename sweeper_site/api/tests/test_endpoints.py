from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import changes
from contests.tests.playing import daily_game, win
from contests.tournaments.tests.holding import announce, play_round
from games import engine, player_data
from games.tests import playing
from leaderboard.rankings.ranking import RANKINGS, SUMMED
from sweeper_site.api.tests.asking import column, read, status, walk
from tests.cast import make_player

pytestmark = pytest.mark.django_db


def test_every_ranking_is_walked_as_its_page_has_it(client, ada):
    for number, time_ms in enumerate([30_000, 20_000, 20_000, 20_000, 25_000]):
        playing.won_game(make_player(f"player{number}"), time_ms, flag=number == 2, seed=number)
    for level in SUMMED:
        playing.won_game(ada, 50_000, level)
    changes.ban(playing.won_game(make_player("cheat"), 21_000).player)
    for ranking in RANKINGS.values():
        if ranking.level in ("easy", "overall") and ranking.mode == "classic":
            rows = walk(client, "rankings", **ranking.fields, limit=2)
            shown = ranking.entries(timezone.now(), 0, 25)
            assert [(r["rank"], r["player"], r["time_ms"], r["game"] or "") for r in rows] == [
                (each.rank, each.name, each.time_ms, each.public_id) for each in shown
            ]
    assert column(walk(client, "rankings", limit=4), "rank") == [1, 2, 3, 4, 5, 6]
    (overall,) = read(client, "rankings", level="Overall")["results"]
    assert (overall["time_ms"], column(overall["parts"], "level")) == (150_000, list(SUMMED))


def test_a_new_record_between_two_pages_repeats_no_row(client, ada, bea):
    playing.won_game(ada, 20_000)
    playing.won_game(bea, 30_000)
    first = read(client, "rankings", limit=1)
    playing.won_game(make_player("cyd"), 10_000)
    assert column(client.get(first["next"]).json()["results"], "player") == ["bea"]


def test_a_ranking_says_which_it_is(client, clock):
    day = clock.today - timedelta(days=3)
    page = read(client, "rankings", level="HARD", mode="no guess", date=day, by="nonsense")
    chosen = [page[name] for name in ("level", "mode", "by", "period", "first_day", "next")]
    assert chosen == ["hard", "no-guess", "time", "today", day.isoformat(), None]


def test_a_game_has_the_mines_and_moves_of_the_export(client, ada):
    won = playing.won_game(ada, 12_345, flag=True)
    game = read(client, f"games/{won.public_id}")
    ((exported,),) = player_data.export_games(ada, timezone.now())
    assert (game["player"], game["status"], game["time_ms"]) == ("ada", "won", 12_345)
    assert game["mines"] == [list(each) for each in exported["mines"]]
    assert game["moves"] == exported["moves"]
    moves = [tuple(move[:3]) for move in game["moves"]]
    mines = [tuple(each) for each in game["mines"]]
    board = engine.replay(width=game["width"], height=game["height"], mines=mines, moves=moves)
    assert (board.status, board.bbbv) == ("won", game["bbbv"])


def test_a_player_has_their_records_and_games(client, ada, bea):
    playing.won_game(bea, 9_000)
    games = [playing.won_game(ada, 12_000), playing.lost_game(ada), playing.won_game(ada, 15_000)]
    (record,) = read(client, "players/ADA")["records"]
    assert record["best"] == {"time_ms": 12_000, "game": games[0].public_id, "rank": 2}
    assert (record["wins"], record["losses"]) == (2, 1)
    rows = walk(client, "players/ada/games", limit=1)
    assert column(rows, "game") == [game.public_id for game in reversed(games)]
    assert column(walk(client, "players/ada/games", result="lost"), "status") == ["lost"]


def test_the_daily_board_ranks_equal_times_by_who_was_first(client, ada, bea, mo, clock):
    for player, time_ms in ((bea, 70_000), (mo, 60_000), (ada, 60_000)):
        win(daily_game(player), time_ms)
    rows = walk(client, "daily", limit=1)
    assert [(row["rank"], row["player"]) for row in rows] == [(1, "mo"), (2, "ada"), (3, "bea")]
    assert status(client, "daily", date=clock.today + timedelta(days=1)) == 404


def test_a_tournament_has_standings_and_its_winner_is_in_the_feed(client, ada, bea, mo, clock):
    cup = announce(mo, ada, bea, round_count=1)
    later = [announce(mo, title=name, starts_at=clock.now + timedelta(days=2)) for name in "AB"]
    codes = [each.code for each in (*reversed(later), cup)]
    assert column(walk(client, "tournaments", limit=1), "code") == codes
    play_round(cup, clock, bea, ada)
    over = read(client, f"tournaments/{cup.code.upper()}")
    assert over["ended_at"]
    assert [(row["place"], row["player"]) for row in over["standings"]] == [(1, "bea"), (2, "ada")]
    clock.advance(seconds=1)
    record = playing.won_game(ada)
    news = {line["kind"]: line for line in read(client, "feed")["results"]}
    assert (news["tournament"]["player"], news["tournament"]["tournament"]) == ("bea", cup.code)
    assert news["record"]["game"] == record.public_id


@pytest.mark.parametrize(
    ("address", "expected", "cause"),
    [
        ("rankings?limit=101", 422, "limit"),
        ("players/ada/games?limit=0", 422, "limit"),
        ("daily?cursor=next", 422, "cursor"),
        ("tournaments?cursor=999999999999999999.1", 422, "cursor"),
        ("rankings?cursor=1.2", 422, "cursor"),
        ("players/ada/games?result=drawn", 422, "result"),
        ("players/a%00b", 422, "null character"),
        ("players/nobody", 404, "no such thing"),
        ("ranking", 404, "no such endpoint"),
    ],
)
def test_a_bad_request_is_told_the_cause(client, ada, address, expected, cause):
    response = client.get(f"/api/v1/{address}")
    assert response.status_code == expected
    assert cause in response.json()["detail"]
