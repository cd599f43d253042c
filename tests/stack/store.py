"""A running site's database, reached from outside its process."""

import contextlib
import sqlite3
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import psycopg

from tests.site import ROOT

_SIGN_IN = """
import sys, django
django.setup()
from django.conf import settings
from django.test import Client
from tests.cast import make_player
for name in sys.argv[1:]:
    client = Client()
    client.force_login(make_player(name))
    print(f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}")
"""


def run_python(site, code, *arguments):
    """Run `code` with the site's settings, as a management command would, and give its output."""
    env = {**site.env, "DJANGO_SETTINGS_MODULE": "sweeper_site.settings"}
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def sign_in_new_players(site, names):
    """Make these players, and give each one's Cookie header."""
    return run_python(site, _SIGN_IN, *names).split()


def connect(site):
    if url := site.env.get("DATABASE_URL"):
        return psycopg.connect(url, autocommit=True)
    path = Path(site.env["SWEEPER_DATA_DIR"]) / "sweeper.sqlite3"
    return sqlite3.connect(path, timeout=30, isolation_level=None)


def query(site, statement):
    with contextlib.closing(connect(site)) as connection:
        return connection.execute(statement).fetchall()


def check_all_stored_once(site, bots):
    """The database holds exactly the moves and wins that the bots had acknowledged."""
    pages, stored = tuple(f"{bot.page}-" for bot in bots), defaultdict(list)
    moves = "games_move JOIN games_game game ON game.id = game_id ORDER BY number"
    for handle, action, tile in query(site, f"SELECT handle, action, tile FROM {moves}"):
        if handle.startswith(pages):
            stored[handle].append((action, tile))
    acknowledged = {handle: moves for bot in bots for handle, moves in bot.moves.items() if moves}
    assert acknowledged, "The bots made no move."
    assert stored == acknowledged

    scores = "leaderboard_score JOIN games_game game ON game.id = game_id"
    scored = [handle for (handle,) in query(site, f"SELECT handle FROM {scores}")]
    won = [handle for bot in bots for handle in bot.wins]
    assert sorted(handle for handle in scored if handle.startswith(pages)) == sorted(won)
