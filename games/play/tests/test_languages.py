import asyncio

from asgiref.sync import async_to_sync
from django.utils import translation

from games.render.times import seconds
from games.replays import rawvf
from games.tests import playing
from games.tests.page import Page, step


def test_messages_that_are_committed_together_are_each_answered_in_their_own_language(
    transactional_db, ada
):
    game = playing.won_game(ada)
    # A connection keeps the language that it was opened in.
    pages = {code: translation.override(code)(Page)(ada) for code in ("de", "en", "zh-hans", "es")}

    async def ask(language):
        with translation.override(language):
            reply = await pages[language].ask(step(game, "reveal", 0))
            refusal = translation.gettext("This game is over and takes no more moves.")
            assert reply.receipt["refusal"]["text"] == refusal
            assert f'data-tile="flag" aria-label="{translation.gettext("flag")}"' in reply.fragments
            return refusal, translation.gettext("flag")

    async def ask_together():
        return await asyncio.gather(*map(ask, pages))

    refusals, flags = zip(*async_to_sync(ask_together)(), strict=True)
    assert len(set(refusals)) == len(set(flags)) == 4


def test_a_page_has_the_readers_decimal_mark_and_a_file_has_a_point(ada):
    game = playing.won_game(ada, 1_234_567)
    with translation.override("de"):
        assert seconds(game.time_ms) == "1234,567"
        assert "Time: 1234.567" in rawvf.header_of(game)
