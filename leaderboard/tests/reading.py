"""What the leaderboard's tests set up and read back."""

import html
import re
from datetime import timedelta
from random import Random

from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from games import engine, lifecycle
from games.kinds import Kind
from games.models import Game, LevelName
from games.tests.playing import finish_by_winning
from leaderboard import scores
from leaderboard.models import Score
from leaderboard.profiles import tallies
from leaderboard.rankings.ranking import Ranking
from tests.cast import make_player

EASY = Ranking(LevelName.EASY)


def scored(
    player, time_ms, at=None, level="easy", mode="classic", flagless=True, bbbv=20, clicks=25
):
    """A score whose game was not played out, for tests that need many."""
    tallies.lock(player.pk, level, mode)
    at, rules = at or timezone.now(), engine.LEVELS[level]
    result = {"player": player, "level": level, "mode": mode, "time_ms": time_ms}
    game = Game.objects.create(
        **result,
        **rules.grid._asdict(),
        mine_count=rules.mines,
        status="won",
        ranked=True,
        bbbv=bbbv,
        move_count=clicks,
        finished_at=at,
    )
    score = Score(**result, game=game, rate=game.rate, flagless=flagless, achieved_at=at)
    scores.store(score)
    return score


def crowd(count):
    """Players p1, p2, ... who rank in that order on Easy, from 11 s up."""
    return [scored(make_player(f"p{n}"), 10_000 + 1000 * n).player for n in range(1, count + 1)]


def contest_win(player, time_ms=20_000):
    """A win on a board that stays secret for an hour."""
    now, level = timezone.now(), engine.LEVELS["easy"]
    start, end = now - timedelta(milliseconds=time_ms), now + timedelta(hours=1)
    game = lifecycle.start_contest_game(
        *(player, Kind.DAILY, level, engine.deal(level, 0, Random(1)), 0),
        now=start,
        starts_at=start,
        deadline=end,
        secret_until=end,
    )
    return finish_by_winning(game, time_ms)


def listed(ranking=EASY, now=None):
    return [(e.name, e.time_ms) for e in ranking.entries(now or timezone.now(), 0, 100)]


def names_in(markup):
    """Those in the rankings, without the feed's."""
    markup = re.sub(r'(?s)<ol id="feed".*?</ol>', "", markup)
    return [
        html.unescape(name) for name in re.findall(r'<a [^>]*class="name"[^>]*>(.*?)</a>', markup)
    ]


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.text.replace("<", " <"))).split())


def delete_in_admin(rows):
    """As a superuser does, by ticking them in their list."""
    client, meta = Client(), rows.model._meta
    client.force_login(make_player("root", is_staff=True, is_superuser=True))
    form = {"action": "delete_selected", "_selected_action": [row.pk for row in rows], "post": "1"}
    client.post(f"/admin/{meta.app_label}/{meta.model_name}/", form)
