import pytest

from accounts import deletion
from contests import dealing, limits
from contests.races import lobbies, quick, starting
from contests.races.models import Race
from contests.rooms import banner
from contests.rooms import topics as room_topics
from contests.tests.playing import lobby_of, lose, member_id, names_in, notices_of, race_of, win
from games.models import Game
from games.refusals import Refusal
from games.tests.playing import started_game
from live import topics


def report(client, race, role):
    return client.post(f"{race.get_absolute_url()}role/", {"role": role})


def is_listed(race):
    return race.code in topics.snapshot(room_topics.OPEN_RACES)


def racers(race):
    return {game.player for game in Game.objects.filter(run__round__room=race)}


def test_two_who_press_quick_race_meet_and_it_starts_by_itself(ada, bea, client_of, clock):
    first, second = client_of(ada), client_of(bea)
    assert first.post("/races/quick/", follow=True).context["role"] == "alone"
    clock.advance(seconds=20)
    page = second.post("/races/quick/", follow=True)
    assert (page.context["role"], names_in(page.text)) == ("starting", ["ada", "bea"])
    race = Race.objects.get()
    clock.advance(milliseconds=4999)
    report(first, race, "starting")
    assert racers(race) == set()
    clock.advance(milliseconds=1)
    for client in (first, second):
        assert report(client, race, "starting").status_code == 204
    assert (racers(race), Game.objects.count()) == ({ada, bea}, 2)


def test_a_second_press_leads_to_the_same_race_also_once_it_runs(ada, bea, cyd, clock):
    race = quick.enter(ada, clock.now)
    assert [quick.enter(player, clock.now) for player in (ada, bea, bea)] == [race] * 3
    clock.advance(seconds=5)
    assert quick.enter(ada, clock.now) == race
    assert quick.enter(cyd, clock.now) != race


def test_only_public_races_in_which_somebody_waits_are_listed(ada, bea, client_of, clock, pushes):
    private, fields = lobby_of(bea), {"level": "hard", "public": "on"}
    pushed = pushes(lambda: client_of(ada).post("/races/new/", fields))
    race = Race.objects.get(kind="open-race")
    assert race.code in pushed[room_topics.OPEN_RACES]
    assert (is_listed(private), race.code in client_of(None).get("/races/").text) == (False, True)
    clock.advance(limits.PUBLIC_AWAY_AFTER)
    assert not is_listed(race)
    assert (
        race.code in pushes(lambda: report(client_of(ada), race, "alone"))[room_topics.OPEN_RACES]
    )


def test_the_list_hears_at_once_that_a_waiting_player_is_gone(ada, clock, pushes):
    race = quick.enter(ada, clock.now)
    assert race.code not in pushes(lambda: deletion.mark_deleted(ada))[room_topics.OPEN_RACES]


def test_quick_race_prefers_a_race_with_somebody_in_it_to_waiting_alone(ada, bea, clock):
    own = quick.enter(ada, clock.now)
    hard = lobbies.create(bea, "hard", clock.now, is_public=True)
    assert quick.enter(ada, clock.now) == hard
    assert not own.members.exists()


def test_a_full_or_expired_quick_race_is_followed_by_another(ada, bea, cyd, clock, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    monkeypatch.setattr(Race, "rules", Race(kind="open-race").rules._replace(most_members=2))
    full, _, next_one = (quick.enter(player, clock.now) for player in (ada, bea, cyd))
    assert (is_listed(full), is_listed(next_one)) == (False, True)
    clock.advance(hours=1)
    assert quick.enter(ada, clock.now) not in (full, next_one)


def test_nobody_races_a_player_who_has_gone(ada, bea, cyd, client_of, clock):
    race = quick.enter(ada, clock.now)
    clock.advance(minutes=1)
    assert quick.enter(bea, clock.now).due_at is None
    quick.enter(cyd, clock.now)
    clock.advance(seconds=5)
    report(client_of(bea), race, "starting")
    assert racers(race) == {bea, cyd}


def test_the_start_is_called_off_when_the_second_player_leaves(ada, bea, ada_client, clock):
    race = [quick.enter(player, clock.now) for player in (ada, bea)][-1]
    lobbies.leave(race, bea, clock.now)
    clock.advance(seconds=6)
    assert report(ada_client, race, "starting").context["role"] == "alone"


def test_a_start_that_was_cut_short_is_made_a_little_later(ada, bea, clock, monkeypatch):
    def die(*_):
        raise SystemExit

    race = [quick.enter(player, clock.now) for player in (ada, bea)][-1]
    with monkeypatch.context() as patch:
        patch.setattr(dealing, "deal", die)
        with pytest.raises(SystemExit):
            clock.advance(seconds=5)
    clock.advance(limits.TICKER_RETRY)
    assert racers(race) == {ada, bea}


def test_no_stranger_is_host_of_a_public_race(ada, bea, clock):
    race = [quick.enter(player, clock.now) for player in (ada, bea)][-1]
    with pytest.raises(Refusal, match="Only the host"):
        lobbies.set_removed(race, ada, member_id(bea), True, clock.now)
    with pytest.raises(Refusal, match="Only the host"):
        starting.start(race, ada)


def test_a_player_alone_is_offered_a_recording_and_is_not_matched_while_racing_it(
    ada, bea, ada_client, clock
):
    race = quick.enter(ada, clock.now)
    address = race.get_absolute_url()
    assert "load delay:10s" in ada_client.get(address).text
    gone = ada_client.post(f"{address}step-away/", {"game": "0" * 16}, follow=True)
    assert ("no longer" in notices_of(gone), is_listed(race)) == (True, True)

    recorded = win(started_game(bea, "easy"))
    offer = ada_client.get(f"{address}offer/").text
    assert "race a recording" in offer
    assert f'value="{recorded.public_id}"' in offer
    taken = ada_client.post(f"{address}step-away/", {"game": recorded.public_id})
    assert (taken.url, is_listed(race)) == (f"/games/{recorded.public_id}/challenge/", False)


def test_a_win_from_a_race_is_offered_once_it_is_public(ada_client, bea, cyd, clock):
    _, won, lost = race_of(bea, cyd, level="easy")
    clock.advance(seconds=23)
    win(won, 20_000)
    offer = ada_client.post("/races/quick/").url + "offer/"
    assert won.public_id not in ada_client.get(offer).text
    lose(lost)
    assert f'value="{won.public_id}"' in ada_client.get(offer).text


def test_an_empty_site_offers_a_solo_board_and_calls_its_player_back(
    ada, bea, ada_client, client_of, clock, pushes
):
    address = ada_client.post("/races/quick/").url
    assert 'id="play-solo"' in ada_client.get(f"{address}offer/").text
    page = ada_client.post(f"{address}step-away/", follow=True)
    assert page.redirect_chain == [("/play/?level=easy", 302)]
    assert (banner.topic(ada.pk) in page.text, "Someone is here" in page.text) == (True, False)
    clock.advance(minutes=2)
    call = pushes(lambda: client_of(bea).post("/races/quick/"))[banner.topic(ada.pk)]
    assert ("Someone is here: ready?" in call, f'href="{address}"' in call) == (True, True)
    assert report(ada_client, Race.objects.get(), "called").context["role"] == "starting"
    clock.advance(seconds=5)
    assert racers(Race.objects.get()) == {ada, bea}


def test_an_idle_player_is_called_back_and_the_newcomer_is_told(ada, bea, client_of, clock):
    first, second = client_of(ada), client_of(bea)
    address = first.post("/races/quick/").url
    clock.advance(minutes=3)
    idle = {"role": "alone", "idle": "1"}
    assert first.post(f"{address}role/", idle).status_code == 204
    assert "is being called back" in second.post("/races/quick/", follow=True).text
    assert "Nobody has come" not in second.get(f"{address}offer/").text
    assert "Someone is here: ready?" in first.post(f"{address}role/", idle).text
    clock.advance(seconds=10)
    assert not Game.objects.exists()
    first.post(f"{address}ready/")
    clock.advance(seconds=5)
    assert {game.player for game in Game.objects.all()} == {ada, bea}


def test_one_who_waits_for_a_rematch_is_called_back_too(ada, bea, cyd, client_of, clock):
    race = [quick.enter(player, clock.now) for player in (ada, bea)][-1]
    clock.advance(seconds=5)
    clock.advance(limits.RACE_TIME[race.level] + limits.COUNTDOWN)
    waiting = client_of(ada)
    address = waiting.post(f"{race.get_absolute_url()}rematch/").url
    waiting.post(f"{address}step-away/")
    clock.advance(minutes=2)
    assert client_of(cyd).post("/races/quick/").url == address
    assert "Someone is here: ready?" in topics.snapshot(banner.topic(ada.pk))
