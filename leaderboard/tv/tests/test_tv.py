import re
from datetime import timedelta

from django.utils import timezone

from leaderboard.scores import set_standing
from leaderboard.tests.reading import scored
from leaderboard.tv import playlist


def listed_games():
    return re.findall(r'data-game="(\w+)"', playlist.snapshot("replays"))


def test_the_records_play_newest_first_and_then_the_runners_up(ada, bea):
    now = timezone.now()
    easy = scored(ada, 5000, now - timedelta(days=2))
    hard = scored(bea, 90_000, now - timedelta(days=1), level="hard")
    second = scored(bea, 6000, now)
    assert listed_games() == [score.game.public_id for score in (hard, easy, second)]
    set_standing(easy, "hidden")
    assert listed_games() == [score.game.public_id for score in (second, hard)]


def test_a_replay_comes_with_its_boards_size_and_the_public_route(ada):
    game = scored(ada, 90_000, level="hard").game
    assert 'data-size="30 16 99"' in playlist.snapshot("replays")
    assert f'data-moves="/games/{game.public_id}/moves/"' in playlist.snapshot("replays")


def test_an_empty_site_invites_and_lists_no_empty_places(db, client):
    assert "Set the first time" in client.get("/").text
    assert "Every record is open" in client.get("/tv/").text
    assert client.get("/leaderboard/").text.count('class="vacant"') == 1
