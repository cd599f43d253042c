import json
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts import deletion, export
from accounts.models import Player
from games import engine
from games.kinds import Kind
from games.lessons import drills, feedback, ideas, judging, losses, progress, views
from games.lessons.course import LESSONS
from games.lessons.models import Loss, Progress
from games.models import Game
from games.solver import service as solver
from games.tests import playing
from tests.cast import PASSWORD, claim_guest

pytestmark = pytest.mark.django_db

# The 1-1 at the left edge proves tile 8 safe. Nothing decides the top row, where 4 is a mine.
WALL = "*...*. .*..*. ______ ______ ______ ______"


def row_count():
    return sum(model._base_manager.count() for model in apps.get_models())


@pytest.fixture
def learner(client, ada):
    client.force_login(ada)
    return client


def put_board(player, slug="1-1", sketch=WALL):
    old = progress.current_board(player, slug)
    progress.replace_board(player, old, slug, drills.drawn(slug, sketch))
    return progress.current_board(player, slug)


def review(client, game, topic="1-1", **fields):
    return client.post(f"/learn/{topic}/review/", {"game": game.public_id, **fields})


def open_by_logic(game):
    """Open provably safe tiles, until the board is cleared."""
    while game.is_in_progress:
        playing.move(game, "reveal", ideas.provably_safe(game.position)[0])


def clear(game):
    open_by_logic(game)
    async_to_sync(feedback.catch_up)(game, LESSONS[game.exercise.topic])


def lose_at_the_wall(player, tile=7):
    """A solo game, lost with the 1-1 on offer."""
    minefield = drills.drawn("1-1", WALL).minefield
    level = engine.custom_level(6, 6, len(minefield.mines))
    game = playing.started_game(player, level, minefield=minefield, first=35)
    playing.move(game, "reveal", tile)
    return game


def test_page_views_store_nothing(client):
    before = row_count()
    assert client.get("/learn/").text.count("data-lesson=") == len(LESSONS) == 12
    for slug in [*LESSONS, "your-games"]:
        assert client.get(f"/learn/{slug}/board/", follow=True).status_code == 200
        assert client.get(f"/learn/{slug}/start/").status_code == 405
    assert "Play a few games" in client.post("/learn/examine/").text
    assert client.post("/learn/your-games/start/", follow=True).status_code == 200
    assert client.get("/learn/1-3/").status_code == 404
    assert row_count() == before


def test_a_double_tap_or_a_stale_tab_replaces_a_board_once_and_boards_do_not_pile_up(learner, ada):
    solo = playing.started_game(ada)

    def start(**fields):
        assert learner.post("/learn/numbers/start/", fields).url == "/learn/numbers/board/"
        return ada.games.get(kind=Kind.LESSON)

    first = start()
    assert start() == first
    second = start(after=first.public_id)
    assert second.public_id != first.public_id
    assert start(after=first.public_id).public_id == second.public_id
    assert review(learner, first, "numbers")["HX-Refresh"] == "true"
    playing.move(second, "reveal", second.mines.index("*"))
    again = start(after=second.public_id, again="")
    assert (again.tiles, again.mines, again.status) == (second.start_tiles, second.mines, "playing")
    assert Game.objects.get(pk=solo.pk).status == "playing"


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        (("reveal", 4), ['data-cause="needless-guess"', 'data-pattern="1-1"']),
        (("reveal", 1), ['data-review="lucky"', 'data-pattern="1-1"']),
        (("flag", 8), ["Lift that flag", 'data-pattern="1-1"']),
        (("flag", 4), ["That flag is a guess"]),
    ],
)
def test_a_wrong_move_is_explained(learner, ada, move, expected):
    playing.move(game := put_board(ada), *move)
    text = review(learner, game, since="²").text
    assert [each for each in expected if each not in text] == []


def test_a_right_move_gets_no_remark_and_a_stranger_no_hint(learner, ada, bea):
    game = put_board(ada)
    assert 'data-pattern="1-1"' in review(learner, game, hint="").text
    playing.move(game, "reveal", 8)
    assert review(learner, game).text.strip() == ""
    learner.force_login(bea)
    assert review(learner, game, hint="").text == ""


def test_needless_clicks_are_shown_the_shorter_way(learner, ada):
    learner.post("/learn/chords/start/")
    clear(game := progress.current_board(ada, "chords"))
    text = review(learner, game, "chords").text
    assert f"Your clicks: {game.move_count}." in text
    assert "Chord on column" in text


def test_a_board_counts_once_however_often_it_is_cleared(learner, ada):
    game = put_board(ada)
    for is_cleared, expected in ((True, 1), (False, 1), (True, 1)):
        if is_cleared:
            clear(game)
        else:
            playing.move(game, "reveal", 4)
        assert progress.boards_cleared(ada)["1-1"] == expected
        learner.post("/learn/1-1/start/", {"after": game.public_id, "again": ""})
        game = ada.games.get()
    clear(put_board(ada))
    assert (progress.boards_cleared(ada)["1-1"], ada.games.count()) == (2, 1)


def test_progress_follows_a_guest_is_exported_and_is_deleted(ada, settings):
    clear(put_board(ada))
    client = Client()
    client.post("/learn/1-1/start/")
    guest = Player.everyone.filter(status="guest").get()
    for _ in range(2):
        clear(put_board(guest))
    assert "Boards cleared: 2 of 3." in client.get("/learn/1-1/").text
    assert "Sign up to keep" in client.get("/learn/").text
    settings.SWEEPER_SIGN_UP = "closed"
    assert "Sign in to keep" in client.get("/learn/").text
    client.post("/", {"login": "ada", "password": PASSWORD})
    claim_guest(client)
    assert "Lessons finished: 1 of 12." in client.get("/learn/").text
    assert not apps.get_model("leaderboard.Score").objects.exists()
    assert not ada.games.on_record().exists()

    lost = lose_at_the_wall(ada)
    client.post("/learn/examine/")
    data = json.loads("".join(export.as_json(ada, timezone.now())))
    assert data["lessons"][0].pop("finished_at")
    assert data["lessons"] == [
        {"lesson": "1-1", "boards_cleared": 3, "finished": True, "hints": 0, "mistakes": 0}
    ]
    assert data["lessons_from_games"] == [
        {"game": lost.public_id, "pattern": "1-1", "solved": False}
    ]
    deletion.erase(ada)
    assert [model.objects.count() for model in (Progress, Loss, Game)] == [0, 0, 0]


def test_a_loss_comes_back_once_it_is_no_secret_and_is_examined_once(learner, ada, monkeypatch):
    lost = lose_at_the_wall(ada)
    ada.games.update(secret_until=timezone.now() + timedelta(hours=1))
    assert "Play a few games" in learner.post("/learn/examine/").text
    ada.games.update(secret_until=None)
    assert "hx-post" in learner.get("/learn/").text
    assert 'id="costliest" href="/learn/1-1/"' in learner.post("/learn/examine/").text
    with monkeypatch.context() as patch:
        patch.setattr(views, "study", None)
        assert "Solved: 0 of 1." in learner.post("/learn/examine/").text

    learner.post("/learn/your-games/start/")
    drill = progress.current_board(ada, "your-games")
    assert sorted(drill.tiles) == sorted(lost.tiles.replace("X", "."))
    assert learner.get("/learn/your-games/board/").status_code == 200
    playing.move(drill, "reveal", ideas.provably_safe(drill.position)[0])
    assert 'data-review="solved"' in review(learner, drill, "your-games").text
    assert "Solved: 1 of 1." in learner.get("/learn/").text


def test_a_forced_guess_makes_no_drill(learner, ada):
    minefield = engine.Minefield(engine.Grid(5, 5), "*.*....*.." + "." * 15)
    game = playing.started_game(ada, engine.custom_level(5, 5, 3), minefield=minefield, first=24)
    while safe := ideas.provably_safe(game.position):
        playing.move(game, "reveal", safe[0])
    playing.move(game, "reveal", 0)
    assert "No safe move was found" in learner.post("/learn/examine/").text


def test_examining_is_bounded_and_a_busy_solver_loses_nothing(learner, ada, monkeypatch):
    for _ in range(views.LOSSES_AT_A_TIME + 2):
        lose_at_the_wall(ada)
    monkeypatch.setattr(losses, "LATEST", views.LOSSES_AT_A_TIME + 1)

    async def busy(*arguments):
        assert arguments[-1] is judging.examine
        raise solver.SolverBusy("The solver is busy.")

    with monkeypatch.context() as patch:
        patch.setattr(views, "study", busy)
        assert "The solver is busy." in learner.post("/learn/examine/").text
    assert not Loss.objects.exists()
    assert "hx-post" in learner.post("/learn/examine/").text
    assert Loss.objects.count() == views.LOSSES_AT_A_TIME
    assert "In 6 of your last 6 losses" in learner.post("/learn/examine/").text
