from contests.races import starting
from contests.rooms import banner
from contests.rooms import topics as room_topics
from contests.tests.playing import lobby_of, lose, race_of
from live import topics


def test_a_start_is_brought_to_a_racer_on_another_page(ada, bea, client_of, pushes):
    race, rival = lobby_of(ada), client_of(bea)
    address, topic = race.get_absolute_url(), banner.topic(bea.pk)
    assert topic not in rival.get("/daily/").text
    rival.post(f"{address}ready/")
    for path in ("/play/", "/daily/", "/leaderboard/"):
        page = rival.get(path).text
        assert (topic in page, "Your race has started" in page) == (True, False)

    assert address in pushes(lambda: starting.start(race, ada))[topic]
    assert "Your race has started" in rival.get("/daily/").text
    assert "Your race has started" not in rival.get(address).text
    assert address not in pushes(lambda: lose(bea.games.get()))[topic]


def test_the_page_of_another_race_has_the_banner_too(ada, bea, cyd, client_of):
    earlier, *games = race_of(ada, bea)
    for game in games:
        lose(game)
    client, topic = client_of(bea), banner.topic(bea.pk)
    rematch = client.post(f"{earlier.get_absolute_url()}rematch/").url
    assert topic not in client.get(rematch).text
    for race in (earlier, lobby_of(cyd)):
        assert topic in client.get(race.get_absolute_url()).text


def test_a_players_id_alone_does_not_give_their_race_away(ada, bea):
    starting.start(lobby_of(ada, bea), ada)
    assert topics.snapshot(f"{room_topics.BANNER}.{bea.pk}") is None
