import pytest

from games.tests.playing import won_game
from leaderboard.moderation.tests.cast import client_of, make_moderator
from leaderboard.rankings import top3
from leaderboard.rankings.ranking import all_time
from tests.cast import make_player


@pytest.fixture
def moderator(db):
    return make_moderator()


@pytest.fixture
def mod_client(moderator):
    return client_of(moderator)


@pytest.fixture
def root(db):
    return make_player("root", is_staff=True, is_superuser=True)


@pytest.fixture
def root_client(root):
    return client_of(root)


@pytest.fixture
def counted(ada):
    return won_game(ada, 20_000).score


@pytest.fixture
def held(ada):
    return won_game(ada, 200).score


@pytest.fixture
def pushes(monkeypatch, django_capture_on_commit_callbacks):
    """Call it with something to do. It gives the Easy top 3 last pushed by that, or None."""

    def watch(act):
        refreshed, easy = [], all_time("easy", "classic")
        monkeypatch.setattr("live.publishing.refresh", refreshed.append)
        with django_capture_on_commit_callbacks(execute=True):
            act()
        return top3.snapshot(easy.key) if top3.topic(easy) in refreshed else None

    return watch
