"""Contests on real boards, and how to read their pages."""

import re

from django.test import TestCase
from django.utils import timezone

from contests.daily import attempts
from contests.races import lobbies, starting
from contests.rooms import rounds, standings
from games.tests.playing import finish_by_winning, move, winning_tiles


def daily_game(player):
    attempts.start(player)
    return attempts.current(player, timezone.now()).game


def lobby_of(host, *rivals, level="medium"):
    race = lobbies.create(host, level, timezone.now())
    for rival in rivals:
        lobbies.join(race, rival, timezone.now())
    return race


def race_of(host, *rivals, level="medium"):
    """A race whose countdown has just begun, and each player's game."""
    race = lobby_of(host, *rivals, level=level)
    starting.start(race, host)
    return race, *(rounds.game_of(race, player.pk) for player in (host, *rivals))


def member_id(player):
    return player.memberships.get().pk


def results_of(race):
    return standings.of(race.rounds.get())


def committing():
    """A test's own transaction never commits, so this does what waits for a commit."""
    return TestCase.captureOnCommitCallbacks(execute=True)


def win(game, time_ms=60_000):
    game.refresh_from_db()
    with committing():
        return finish_by_winning(game, time_ms)


def clear_some(game, reveals, ms=1000):
    for tile in winning_tiles(game)[:reveals]:
        move(game, "reveal", tile, ms)
    return game


def lose(game, time_ms=5000):
    with committing():
        move(game, "reveal", game.mines.index("*"), time_ms)
    return game


def names_in(html):
    return re.findall(r'class="name"[^>]*>([^<]+)<', html)


def looks_in(response):
    """The looks of the tiles on a page's board."""
    board = response.text.partition('id="board"')[2].partition("<template")[0]
    return set(re.findall(r'data-tile="([^"]+)"', board))


def notices_of(response):
    return " ".join(str(message) for message in response.context["messages"])
