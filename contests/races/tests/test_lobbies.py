import pytest

from accounts.changes import ban
from accounts.deletion import erase, mark_deleted
from contests import limits, pruning
from contests.races import lists, lobbies, starting
from contests.races.models import Race
from contests.rooms import members
from contests.rooms import topics as room_topics
from contests.tests.playing import lobby_of, member_id, names_in, notices_of
from games.refusals import Refusal
from tests.cast import make_player


def present(race):
    return names_in(lists.race_snapshot(race.code))


def host_of(race, clock):
    return lobbies.host_among(members.listed(race), clock.now).player.username


def test_players_stand_in_the_order_in_which_they_joined_once_each(ada, bea, cyd, clock):
    race = lobby_of(ada, cyd, bea, cyd)
    assert (present(race), host_of(race, clock)) == (["ada", "cyd", "bea"], "ada")


@pytest.mark.parametrize(
    "depart",
    [
        lambda race, player, now: lobbies.leave(race, player, now),
        lambda race, player, now: ban(player),
        lambda race, player, now: erase(player),
        lambda race, player, now: mark_deleted(player),
    ],
    ids=["leaves", "banned", "erased", "deleted"],
)
def test_when_the_host_goes_the_next_player_can_start(ada, bea, cyd, clock, pushes, depart):
    race = lobby_of(ada, bea, cyd)
    pushed = pushes(lambda: depart(race, ada, clock.now))
    assert names_in(pushed[room_topics.of_race(race.code)]) == ["bea", "cyd"]
    starting.start(race, bea)
    assert present(race) == ["bea", "cyd"]


def test_a_host_who_is_away_blocks_nobody_and_is_host_again_on_return(ada, bea, clock):
    race = lobby_of(ada, bea)
    clock.advance(seconds=89)
    lobbies.report_presence(race, bea, clock.now)
    assert host_of(race, clock) == "ada"
    clock.advance(seconds=1)
    assert host_of(race, clock) == "bea"
    assert "Away" in lists.race_snapshot(race.code)
    lobbies.report_presence(race, ada, clock.now)
    assert host_of(race, clock) == "ada"


def test_a_removed_player_cannot_come_back_even_by_leaving_first(ada, bea, clock):
    race = lobby_of(ada, bea)
    lobbies.set_removed(race, ada, member_id(bea), True, clock.now)
    lobbies.leave(race, bea, clock.now)
    with pytest.raises(Refusal, match="removed you"):
        lobbies.join(race, bea, clock.now)
    assert present(race) == ["ada"]


def test_a_player_who_was_removed_while_away_can_come_back(ada, bea, clock):
    race = lobby_of(ada, bea)
    clock.advance(minutes=2)
    lobbies.set_removed(race, bea, member_id(ada), True, clock.now)
    lobbies.join(race, ada, clock.now)
    assert present(race) == ["bea", "ada"]


@pytest.mark.parametrize("minutes_away", [0, 2])
def test_a_removal_moves_no_row_and_can_be_undone(ada, bea, cyd, ada_client, clock, minutes_away):
    def press(field):
        page = ada_client.post(
            f"{race.get_absolute_url()}remove/", {field: member_id(bea)}, follow=True
        )
        assert notices_of(page) == ""

    race = lobby_of(ada, bea, cyd)
    clock.advance(minutes=minutes_away)
    press("member")
    press("member")
    rows = lists.race_snapshot(race.code).split("<li")[1:]
    assert (present(race), len(rows)) == (["ada", "cyd"], 3)
    assert ("Undo" in rows[1], 'id="remove-' in rows[1]) == (True, False)
    press("undo")
    press("undo")
    assert present(race) == ["ada", "bea", "cyd"]


def test_only_the_host_removes_and_starts(ada, bea, cyd, clock):
    race = lobby_of(ada, bea)
    for other in (bea, cyd):
        with pytest.raises(Refusal, match="Only the host"):
            lobbies.set_removed(race, other, member_id(ada), True, clock.now)
        with pytest.raises(Refusal, match="Only the host"):
            starting.start(race, other)


def test_a_race_takes_forty_players(ada, bea, clock, django_assert_num_queries):
    rivals = [make_player(f"rival{number}") for number in range(39)]
    race = lobby_of(ada, *rivals)
    with pytest.raises(Refusal, match="full: it takes 40"):
        lobbies.join(race, bea, clock.now)
    lobbies.join(race, rivals[0], clock.now)
    with django_assert_num_queries(2):
        assert "This race is full." in lists.race_snapshot(race.code)
    lobbies.leave(race, rivals[0], clock.now)
    lobbies.join(race, bea, clock.now)
    assert present(race)[-1] == "bea"


def test_a_lobby_stays_open_while_someone_is_in_it_and_then_expires(ada, bea, clock):
    race = lobby_of(ada)
    for _ in range(3):
        clock.advance(minutes=29)
        lobbies.report_presence(race, ada, clock.now)
    assert not pruning.expired_lobbies(clock.now).exists()
    clock.advance(minutes=30, seconds=1)
    lobbies.report_presence(race, ada, clock.now)
    with pytest.raises(Refusal, match="expired"):
        lobbies.join(race, bea, clock.now)
    assert list(pruning.expired_lobbies(clock.now)) == [race]


def test_a_watcher_does_not_keep_a_lobby_open(ada, bea, clock):
    race = lobby_of(ada)
    clock.advance(minutes=29)
    lobbies.report_presence(race, bea, clock.now)
    clock.advance(minutes=1)
    assert Race.objects.find(race.code).phase(clock.now) == "expired"


def test_the_first_into_an_empty_lobby_is_its_host(ada, bea, clock):
    race = lobby_of(ada)
    lobbies.leave(race, ada, clock.now)
    lobbies.join(race, bea, clock.now)
    assert host_of(race, clock) == "bea"


def test_new_races_are_limited_for_each_player(ada, bea, clock):
    for _ in range(limits.NEW_ROOMS):
        lobby_of(ada)
    with pytest.raises(Refusal, match="30 new races in 10 minutes"):
        lobby_of(ada)
    lobby_of(bea)
    clock.advance(minutes=10)
    lobby_of(ada)
    assert Race.objects.count() == limits.NEW_ROOMS + 2
