import asyncio
import gzip

from asgiref.sync import async_to_sync
from django.urls import reverse

from games.replays import access, recording
from games.solver import service
from games.tests.playing import lost_game, won_game
from games.tests.studying import get


def test_the_page_loads_the_figures_and_after_a_loss_the_coach(client, ada):
    for game, has_coach in [(won_game(ada), False), (lost_game(ada), True)]:
        page = get(client, "replay", game).text
        assert reverse("leaderboard:result", args=[game.public_id]) in page
        assert (reverse("analysis:coach", args=[game.public_id]) in page) == has_coach


def test_the_name_links_to_a_profile_unless_a_ban_has_taken_that_away(client, ada):
    game = won_game(ada)
    assert 'href="/players/ada/"' in get(client, "replay", game).text
    ada.status = "banned"
    ada.save()
    page = get(client, "replay", game).text
    assert "ada" in page
    assert 'href="/players/ada/"' not in page


def test_moves_come_gzipped_and_a_download_follows_a_rename(client, ada):
    game = lost_game(ada)
    url = reverse("replays:moves", args=[game.public_id])
    packed = client.get(url, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.content) == client.get(url).content
    assert "Player: ada" in get(client, "download", game).text
    ada.username = "ida"
    ada.save()
    assert "Player: ida" in get(client, "download", game).text


def test_a_failure_is_not_kept(client, ada, monkeypatch):
    game = lost_game(ada)
    with monkeypatch.context() as patch:
        patch.setattr(service.REPLAYS, "most", 0)
        refused = get(client, "download", game)
    assert (refused.status_code, refused.get("Content-Disposition")) == (503, None)
    assert get(client, "download", game).status_code == 200


def test_a_crowd_shares_one_build_even_if_the_first_to_ask_leaves(rf, ada, monkeypatch):
    game, request, builds, run = lost_game(ada), rf.get("/"), [], service.run
    request.player = ada
    monkeypatch.setattr(service, "run", lambda *call: builds.append(call) or run(*call))

    async def crowd():
        asked = (access.study(request, game, service.ODDS, recording.changes) for _ in range(36))
        first, *others = map(asyncio.create_task, asked)
        await asyncio.sleep(0)
        first.cancel()
        return await asyncio.gather(*others)

    assert len(set(async_to_sync(crowd)())) == len(builds) == 1
