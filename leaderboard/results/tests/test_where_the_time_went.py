from django.urls import reverse

from games.tests.playing import lost_game, won_game
from leaderboard.tests.reading import contest_win


def test_only_a_win_whose_replay_is_open_leads_to_its_pauses(client, ada):
    client.force_login(ada)
    games = won_game(ada), lost_game(ada), contest_win(ada)
    results = [client.get(reverse("leaderboard:result", args=[g.public_id])).text for g in games]
    assert ["#pauses" in result for result in results] == [True, False, False]
