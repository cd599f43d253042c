import pytest

from games import limits, storage, topics
from games.play.pointing import Pointer
from games.tests.playing import started_game
from games.tests.teaming import team_game


@pytest.fixture
def passed_on(monkeypatch):
    notes = []
    monkeypatch.setattr("live.publishing.note", lambda *note: notes.append(note))
    return notes


def test_only_a_participants_place_on_the_board_is_passed_on(
    ada, bea, passed_on, django_assert_num_queries
):
    game, solo = storage.read_game(bea.pk, team_game(ada, bea).handle), started_game(bea)
    pointer = Pointer()
    with django_assert_num_queries(0):
        for text in ("point:24", "point:25", "point:-1", "point:<b>", "point:٣", "point:"):
            for shown in (game, solo, None):
                pointer.pass_on(text, shown)
    assert passed_on == [(topics.of(game), "1", 24), (topics.of(game), "1", None)]


def test_updates_past_the_limit_are_dropped(ada, passed_on, monkeypatch):
    game, pointer = storage.read_game(ada.pk, team_game(ada).handle), Pointer()
    monkeypatch.setattr("time.monotonic", lambda: 1000.0)
    for _ in range(100):
        pointer.pass_on("point:1", game)
    assert len(passed_on) == limits.POINTER_UPDATES.burst
