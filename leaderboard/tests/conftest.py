import pytest

from leaderboard import top3
from leaderboard.tests.reading import names_in


@pytest.fixture
def pushes(monkeypatch, django_capture_on_commit_callbacks):
    """Call it with an action, to get the names in each top 3 that its commit pushed."""

    def pushed_by(action):
        sent = {}
        monkeypatch.setattr("live.hub.deliver", sent.__setitem__)
        with django_capture_on_commit_callbacks(execute=True):
            action()
            assert not sent, "A push must wait for the commit."
        prefix = f"{top3.KIND}."
        return {
            topic.removeprefix(prefix): names_in(html)
            for topic, html in sent.items()
            if topic.startswith(prefix)
        }

    return pushed_by
