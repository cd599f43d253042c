from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command

from accounts import changes, deletion
from accounts.models import Player
from accounts.tests.forms import export_of
from contests import limits
from contests.league import parties, table, weeks
from contests.league.models import Earning, Week
from contests.parties import hosting
from contests.parties.models import Party
from contests.tests import partying
from contests.tests.playing import daily_game, lose, win
from games.models import Game
from leaderboard.classes import parties as teachers_table
from leaderboard.groups import members
from leaderboard.groups.models import Group
from leaderboard.models import Score
from leaderboard.scores import set_standing
from leaderboard.tests.reading import text_of
from tests.cast import make_player, make_pupil

# Berlin's clocks go forward on the Sunday of this week.
MONDAY = datetime(2037, 3, 23, tzinfo=UTC)


@pytest.fixture
def group(ada, bea, cyd, clock):
    clock.now = MONDAY + timedelta(hours=12)
    group = Group.objects.create(name="Office", time_zone="Europe/Berlin", created_at=clock.now)
    members.add(group, [ada, bea, cyd])
    group.memberships.filter(player=ada).update(is_owner=True)
    return group


def tables(group):
    shown = map(table.of, group.weeks.order_by("monday"))
    return [[(row.place, row.name, row.daily, row.parties) for row in rows] for rows in shown]


def running_party(group, clock, host, *players):
    party = parties.start(group, host, clock.now)
    for player in players:
        partying.join(party, "", player)
    hosting.configure(party, hosting.Options("medium", round_count=1), clock.now)
    hosting.start_round(party)
    clock.advance(limits.COUNTDOWN)
    return party


@pytest.fixture
def played(group, ada, bea, cyd, clock):
    """Gives the week's table."""
    win(daily_game(make_player("stranger")), 30_000)
    win(daily_game(bea), 50_000)
    win(daily_game(ada), 40_000)
    lose(daily_game(cyd))
    party = running_party(group, clock, ada, bea, cyd)
    win(partying.game_of(party, cyd), 20_000)
    win(partying.game_of(party, bea), 25_000)
    return [(1, "bea", 144, 144), (2, "ada", 150, 0), (2, "cyd", 0, 150)]


def test_the_table_adds_up_daily_boards_among_members_and_the_groups_own_parties(
    group, played, ada, clock, client_of
):
    elsewhere, _ = partying.party_of(ada, "Guest", host_plays=True)
    hosting.start_round(elsewhere)
    clock.advance(limits.COUNTDOWN)
    win(partying.game_of(elsewhere, ada))
    hosting.end_round(elsewhere, clock.now)
    assert tables(group) == [played]
    page = text_of(client_of(ada).get(group.get_absolute_url()))
    assert "1 bea 288 points 2 ada 150 points 2 cyd 150 points" in page
    assert "1 ada 40.000 s" in page
    assert "stranger" not in page


def test_a_held_win_earns_nothing_and_a_pupils_does(group, ada, bea):
    members.add(group, [pia := make_pupil("pia", ada)])
    win(daily_game(pia), 50_000)
    set_standing(Score.objects.get(game=win(daily_game(bea), 40_000)), "held")
    assert tables(group) == [[(1, "pia", 150, 0)]]


def test_a_week_ends_at_the_groups_midnight_and_one_board_can_reach_into_two(
    group, ada, bea, clock
):
    clock.now = MONDAY + timedelta(days=6, hours=21, minutes=55)
    win(daily_game(ada), 40_000)
    clock.advance(minutes=10)
    win(daily_game(bea), 50_000)
    assert tables(group) == [[(1, "ada", 150, 0)], [(1, "bea", 144, 0)]]


def test_a_round_that_runs_over_midnight_counts_in_the_week_of_its_start(group, ada, bea, clock):
    clock.now = MONDAY + timedelta(days=6, hours=21, minutes=58)
    party = running_party(group, clock, ada, bea)
    clock.advance(minutes=5)
    win(partying.game_of(party, bea), 300_000)
    clock.advance(limits.REVIEW_EVERY)
    assert tables(group) == [[(1, "bea", 0, 150)], []]


def test_a_past_week_stays_through_a_joiner_a_leaver_a_new_zone_and_pruning(
    group, played, bea, clock
):
    clock.advance(weeks=1)
    members.add(group, [Player.objects.get(username="stranger")])
    members.remove(group, bea)
    group.time_zone = "Pacific/Auckland"
    group.save()
    call_command("prune", days=1)
    assert not Party.objects.exists()
    assert tables(group) == [played, []]
    past, present = group.weeks.order_by("monday")
    assert past.ends_at == present.starts_at == MONDAY + timedelta(days=6, hours=22)
    assert present.ends_at == MONDAY + timedelta(days=13, hours=12)


def test_pruning_leaves_the_parties_of_an_open_week(group, played, clock):
    clock.advance(days=3)
    call_command("prune", days=1)
    assert tables(group) == [played]


def test_closing_a_week_twice_keeps_its_points_once(group, played, clock):
    week = group.weeks.get()
    for _ in range(2):
        weeks.review(week.pk, clock.now + timedelta(weeks=1))
    assert tables(group) == [played, []]


def test_a_new_zone_moves_both_ends_of_the_first_week(group, ada, client_of):
    client_of(ada).post(f"{group.get_absolute_url()}manage/", {"time_zone": "America/New_York"})
    week = group.weeks.get()
    assert (week.starts_at, week.ends_at) == tuple(
        MONDAY + timedelta(days=days, hours=4) for days in (0, 7)
    )


def test_a_hidden_win_leaves_a_past_week_until_it_is_restored(group, played, bea, clock):
    clock.advance(weeks=1)
    score = bea.scores.get(game__kind="daily")
    set_standing(score, "hidden")
    assert tables(group)[0] == [(1, "ada", 150, 0), (1, "cyd", 0, 150), (3, "bea", 0, 144)]
    set_standing(score, "counted")
    assert tables(group)[0] == played


@pytest.mark.parametrize("remove", [deletion.erase, changes.ban])
def test_a_deleted_or_banned_player_leaves_an_empty_place(group, played, bea, clock, remove):
    clock.advance(weeks=1)
    remove(bea)
    assert tables(group)[0] == played[1:]


def test_weeks_that_passed_while_the_site_was_down_are_closed_and_empty_ones_not_kept(
    group, played, ada, clock, client_of
):
    clock.advance(weeks=5)
    assert tables(group) == [played, []]
    client, address = client_of(ada), f"{group.get_absolute_url()}league/"
    assert 'href="?week=2037-03-23"' in client.get(address).text
    for asked, monday in [
        ("2037-3-29", "2037-03-23"),
        ("2037-04-08", "2037-03-23"),
        ("2001-01-01", "2037-03-23"),
        ("\0", "2037-04-27"),
    ]:
        assert f'data-week="{monday}"' in client.get(address, {"week": asked}).text
    assert "First last week" not in client.get(group.get_absolute_url()).text


def test_last_weeks_winner_is_named_and_their_points_are_in_their_export(
    group, played, bea, clock, client_of
):
    clock.advance(weeks=1)
    assert "First last week: bea" in text_of(client_of(bea).get(group.get_absolute_url()))
    line = {"group": group.code, "monday": "2037-03-23", "daily_points": 144, "party_points": 144}
    assert export_of(client_of(bea))["leagues"] == [line]


def test_a_deleted_group_takes_its_weeks_and_leaves_the_games(group, played, clock):
    clock.advance(weeks=1)
    games = Game.objects.count()
    group.delete()
    assert (Week.objects.count(), Earning.objects.count(), Game.objects.count()) == (0, 0, games)


def test_the_teachers_table_is_given_each_partys_points(group, played, ada, bea, cyd, clock):
    started_at = clock.now
    parties.start(group, ada, clock.now)
    assert teachers_table.of(group) == [("Medium party", started_at, {cyd.pk: 150, bea.pk: 144})]
