"""Every ranking against a plain sort of the scores, after random histories."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from accounts import changes, deletion
from accounts.models import MAY_SIGN_IN, Player
from leaderboard.models import Best, Score, Standing
from leaderboard.rankings.among import Among
from leaderboard.rankings.leaders import leaders
from leaderboard.rankings.ranking import ALL_TIME, RANKINGS
from leaderboard.rankings.tests.plain_sort import all_scores, expected, shown
from leaderboard.scores import delete, set_standing
from leaderboard.tests.reading import scored
from tests.cast import make_player, make_pupil

FRIDAY = datetime(2024, 12, 27, tzinfo=UTC)


class History:
    """Few players and few values, so that ties and full sets of three levels are common."""

    def __init__(self, seed):
        self.random, self.now = Random(seed), FRIDAY
        self.players = [make_player(f"p{n}") for n in range(4)]
        self.mode = "no-guess" if seed % 2 else "classic"

    def step(self):
        choice = self.random.choice
        self.now += timedelta(hours=choice([0] * 12 + [1, 1, 9]))
        player, roll = choice(self.players), self.random.random()
        scores = list(Score.objects.order_by("-pk")[: choice([8, 200])])
        if roll < 0.72 or not scores:
            self.win(player)
        elif roll < 0.86:
            set_standing(choice(scores), choice(Standing.values))
        elif roll < 0.95:
            delete(score := choice(scores))
            score.game.delete()
        elif roll < 0.995:
            is_back = not player.is_active or self.random.random() < 0.3
            (changes.unban if is_back else changes.ban)(player)
        else:
            self.players[self.players.index(player)] = make_player(f"after{player.pk}")
            deletion.erase(player)

    def win(self, player):
        choice = self.random.choice
        scored(
            player,
            choice([0, 5000, 6000, 6000, 9000, 12_000, 12_001]),
            # A guest's wins come to an account late.
            self.now - timedelta(days=choice([0] * 9 + [2])),
            level=choice(["easy", "medium", "hard"] * 3 + ["field"]),
            mode=choice([self.mode] * 9 + ["classic"]),
            flagless=choice([True, True, False]),
            bbbv=choice([14, 15, 20, 30, 379, 380]),
            clicks=choice([15, 20, 30, 380, 381]),
        )

    def check(self, modes, days_ago=0, among=None):
        """Gives the kinds of ranking that had at least two players to put in order."""
        scores, contested = all_scores(), set()
        assert leaders() == {each: tuple(each.top(self.now)) for each in ALL_TIME}
        then = self.now - timedelta(days=days_ago)
        for ranking in [each for each in RANKINGS.values() if each.mode in modes]:
            past = ranking.period.start(then) if days_ago else None
            ranking = replace(ranking, past=past, among=among)
            entries = ranking.entries(self.now, 0, 10)
            assert shown(entries) == expected(ranking, scores, then), ranking.key
            if len(entries) > 1:
                assert ranking.entries_of([each.pk for each in self.players], self.now) == entries
                assert ranking.entries(self.now, 0, 10, near=entries[-1]) == entries
                assert ranking.entries(self.now, 1, 1, near=entries[1]) == entries[1:2]
                contested.add("overall" if ranking.parts else ranking.by)
        return contested


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_wins_and_moderation_leaves_every_ranking_and_rank_right(db, seed):
    history, contested = History(seed), set()
    for _ in range(4):
        for _ in range(35):
            history.step()
        contested |= history.check([history.mode])
    assert contested == {"time", "rate", "efficiency", "overall"}


def test_earlier_periods_and_rankings_among_a_few_are_right_too(db):
    history = History(5)
    history.players[0] = make_pupil("pia", make_player("teacher"))
    for _ in range(140):
        history.step()
    few = Player.objects.filter(status__in=MAY_SIGN_IN).exclude(pk=history.players[1].pk)
    for among in (None, Among("A few", "/few/", "few.", few)):
        assert set().union(*(history.check([history.mode], days, among) for days in (0, 3)))


@pytest.mark.parametrize("seed", [7, 8])
def test_the_migration_gives_earlier_periods_the_bests_that_the_site_would(db, seed):
    history = History(seed)
    for _ in range(150):
        history.step()
    scored(history.players[0], 5000, FRIDAY + timedelta(days=3, microseconds=-1))
    columns = ("ranking", "period_start", "player", "score", "sort_key", "achieved_at")
    kept = set(Best.objects.values_list(*columns))
    Best.objects.exclude(ranking__contains=".all.").delete()
    with connection.cursor() as cursor:
        editor = SimpleNamespace(connection=connection, execute=cursor.execute)
        import_module("leaderboard.migrations.0009_past_rankings").fill(None, editor)
    assert set(Best.objects.values_list(*columns)) == kept
    assert len({start for key, start, *_ in kept if key.startswith("overall.")}) > 2


@pytest.mark.parametrize("seed", [3, 4])
def test_the_migration_puts_earlier_scores_on_the_new_rankings(db, seed, monkeypatch):
    history = History(seed)
    monkeypatch.setattr(timezone, "now", lambda: history.now)
    for _ in range(150):
        history.step()
    of_the_release = [key for key, each in RANKINGS.items() if each.by == "time" and not each.parts]
    Best.objects.exclude(ranking__in=of_the_release).delete()
    with connection.cursor() as cursor:
        editor = SimpleNamespace(connection=connection, execute=cursor.execute)
        import_module("leaderboard.migrations.0003_more_rankings").fill(None, editor)
    assert history.check(["classic", "no-guess"]) == {"time", "rate", "efficiency", "overall"}
    for _ in range(30):
        history.step()
    history.check([history.mode])
