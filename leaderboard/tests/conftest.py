import pytest

from leaderboard.rankings import top3
from leaderboard.rankings.ranking import rankings_of
from leaderboard.tests.reading import names_in

BY_TIME = [each for each in rankings_of("easy", "classic") if each.by == "time"]


@pytest.fixture
def pushes(monkeypatch, django_capture_on_commit_callbacks):
    """Call it with an action, to get the names in each top 3 that its commit pushed."""

    def pushed_by(action):
        rankings, refreshed = BY_TIME, []
        before = {ranking: top3.snapshot(ranking.key) for ranking in rankings}
        monkeypatch.setattr("live.hub.deliver", refreshed.append)
        with django_capture_on_commit_callbacks(execute=True):
            action()
            assert not refreshed, "A push must wait for the commit."
        # As `live` does: read what was refreshed, and send what differs.
        return {
            ranking.key: names_in(html)
            for ranking in rankings
            if top3.topic(ranking) in refreshed
            and (html := top3.snapshot(ranking.key)) != before[ranking]
        }

    return pushed_by
