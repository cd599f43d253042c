import pytest
from django.utils.html import strip_tags

from games.analysis import pauses
from games.analysis.proofs import Pattern
from games.replays.recording import Recording
from games.solver.tests.positions import drawn
from games.tests import boards
from games.tests.boards import FORCED, PROVABLE, game_on
from games.tests.playing import lost_game, move
from games.tests.studying import get

FIRST = ("reveal", 0, 0)


def text_of(response):
    return " ".join(strip_tags(response.text).split())


def test_the_five_longest_are_found_longest_first():
    times = [400, 1400, 4400, 4500, 6500, 7100, 7800, 8600]
    recording = Recording(PROVABLE, [FIRST, *(("flag", 24, ms) for ms in times)])
    found = [pause[:2] for pause in pauses.longest(recording, 60)]
    assert found == [(4, 3000), (6, 2000), (3, 1000), (9, 800), (8, 700)]
    assert [bool(pause.waiting) for pause in pauses.longest(recording, 0)] == [True] + [False] * 4


@pytest.mark.parametrize(
    ("minefield", "pattern"),
    [(PROVABLE, Pattern.ONE_TWO), (drawn("....", "....", "..*."), Pattern.NUMBERS)],
)
def test_the_simplest_pattern_on_the_board_is_the_one_that_was_waiting(minefield, pattern):
    (pause,) = pauses.longest(Recording(minefield, [FIRST, ("flag", 11, 900)]), 60)
    assert pause.waiting.proof.pattern is pattern


def test_a_freeze_is_no_pause():
    moves = [FIRST, ("reveal", boards.UNKNOWN_MINE, 100), ("reveal", boards.PROVEN_SAFE, 5900)]
    assert [pause[:2] for pause in pauses.longest(Recording(PROVABLE, moves, lives=3), 60)] == [
        (3, 800)
    ]


def test_a_pause_is_listed_with_its_pattern_and_leads_to_the_proof_and_the_lesson(client, ada):
    game = game_on(PROVABLE, ada)
    move(game, "flag", 24, 3900)
    move(game, "reveal", boards.UNKNOWN_MINE, 4000)
    listed = text_of(get(client, "pauses", game))
    assert listed == "The longest pause took 98% of the time. Move 2 The 1-2 pattern 3.900 s"
    words = get(client, "waiting", game, 2).text
    assert 'data-move="2"' in words
    assert 'href="/learn/1-2/"' in words
    assert [get(client, "waiting", game, n).status_code for n in (0, 1, 4)] == [404] * 3


def test_a_pause_with_nothing_to_prove_is_a_guess(client, ada):
    game = game_on(FORCED, ada, ("reveal", boards.FAR_MINE))
    assert "Move 2 A guess" in text_of(get(client, "pauses", game))
    assert "No tile was provably safe." in get(client, "waiting", game, 2).text


def test_a_game_without_a_pause_says_so(client, ada):
    assert "No pause" in get(client, "pauses", lost_game(ada, 300)).text
