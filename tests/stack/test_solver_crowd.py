"""Three classes of 40 ask a real site for a hint, and then for a lesson, at the same moment."""

import urllib.request
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.stack import store

PUPILS = 120
TOKEN = "t" * 32
START_GAMES = """
import django
django.setup()
from accounts.models import Player
from games.tests.playing import started_game
for player in Player.objects.order_by("pk"):
    print(started_game(player, "hard").public_id)
"""


class NoRedirects(urllib.request.HTTPRedirectHandler):
    def http_error_302(self, request, response, *_):
        return response


def test_every_hint_is_given_and_every_lesson_starts(start_site):
    site = start_site(SWEEPER_SOLVER_WORKERS="1")
    cookies = store.sign_in_new_players(site, [f"pupil{n}" for n in range(PUPILS)])
    games = store.run_python(site, START_GAMES).split()
    opener = urllib.request.build_opener(NoRedirects, urllib.request.ProxyHandler({}))
    everyone_is_ready = Barrier(PUPILS)

    def press(path, cookie, game):
        headers = {"Cookie": f"{cookie}; sweeper_csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
        request = urllib.request.Request(site.url + path, f"game={game}".encode(), headers)
        everyone_is_ready.wait()
        with opener.open(request, timeout=180) as response:
            return response.headers["Location"] or response.read().decode()

    with ThreadPoolExecutor(PUPILS) as threads:
        hints = list(threads.map(press, ["/play/hint/"] * PUPILS, cookies, games))
        boards = list(threads.map(press, ["/learn/numbers/start/"] * PUPILS, cookies, games))
    assert [hint for hint in hints if "data-mark-tile" not in hint] == []
    assert set(boards) == {"/learn/numbers/board/"}
