"""The trophy, the feed and the download, and what becomes of them."""

import csv
import io
import re

import pytest
from django.core.management import call_command

from accounts import changes as account_changes
from accounts import deletion
from contests.parties import screen
from contests.parties.state import read
from contests.tests.playing import clear_some, names_in
from contests.tournaments import history, lists
from contests.tournaments.models import Series, Tournament
from contests.tournaments.tests.holding import announce, fresh, game_of, next_round, play_round
from leaderboard.feed import snapshots
from leaderboard.groups.tests.grouping import make_group
from leaderboard.moderation import decisions


@pytest.fixture
def cup(mo, ada, bea, cyd, clock):
    cup = announce(mo, ada, bea, cyd, round_count=1)
    play_round(cup, clock, ada, bea, cyd)
    clock.advance()
    return cup


def winners(client, cup):
    """By the profiles, the feed and the tournament's page, which must agree."""
    names = ("ada", "bea", "cyd")
    trophies = [name for name in names if "data-trophy" in client.get(f"/players/{name}/").text]
    assert names_in(snapshots.snapshot("latest")) == trophies
    page = client.get(cup.get_absolute_url()).text
    assert re.findall(r'data-result="1 .*?class="name">(\w+)', page) == trophies
    return trophies


def test_the_winner_has_the_trophy_and_everyone_a_change_of_rating(cup, ada, client, client_of):
    assert winners(client, cup) == ["ada"]
    assert "Place 2 of 3" in client.get("/players/bea/").text
    page = client_of(ada).get(cup.get_absolute_url()).text
    assert "You won the tournament!" in page
    assert page.count('class="rating-change"') == 3
    assert page.count(">The ? marks a rating that is still provisional.<") == 1
    assert "Friday Cup" in client.get("/tournaments/").text.partition('id="past"')[2]


def test_the_trophy_follows_a_moderators_decision(cup, mo, ada, client):
    score = game_of(cup, ada).score
    assert winners(client, cup) == ["ada"]
    decisions.hide(mo, score, "A script")
    assert winners(client, cup) == ["bea"]
    decisions.restore(mo, score, "A hand after all")
    assert winners(client, cup) == ["ada"]


@pytest.mark.parametrize("remove", [account_changes.ban, deletion.erase])
def test_the_trophy_passes_on_when_its_holder_goes(remove, cup, ada, client):
    assert winners(client, cup) == ["ada"]
    remove(ada)
    assert winners(client, cup) == ["bea"]


def test_the_standings_are_rendered_once_for_all_pages_until_they_change(cup, bea, client):
    first = lists.points(read(fresh(cup)))
    assert lists.points(read(fresh(cup))) is first
    account_changes.rename(bea, "beatrix")
    assert names_in(client.get(cup.get_absolute_url()).text) == ["ada", "beatrix", "cyd"]


def test_a_winner_need_not_have_cleared_a_board(mo, ada, bea, clock, client):
    cup = announce(mo, ada, bea, round_count=1)
    next_round(cup, clock)
    clear_some(game_of(cup, ada), 20), clear_some(game_of(cup, bea), 1)
    clock.advance(minutes=10)
    assert winners(client, cup) == ["ada"]


def test_an_old_trophy_stays_on_the_profile(cup, mo, ada, bea, clock, monkeypatch):
    monkeypatch.setattr(history, "LISTED", 1)
    for title in ("Second", "Third"):
        play_round(announce(mo, ada, bea, title=title, round_count=1), clock, bea, ada)
    past = history.past_of(ada, None)
    assert (past.trophies, [row.title for row in past.rows]) == (1, ["Third", "Friday Cup"])


def test_a_moderator_downloads_the_partys_table(cup, mo, client_of):
    answer = client_of(mo).get(f"{cup.get_absolute_url()}results.csv")
    rows = [row[:3] for row in csv.reader(answer.content.decode("utf-8-sig").splitlines())]
    assert rows[:3] == [["Place", "Player", "Points"], ["1", "ada", "150"], ["2", "bea", "144"]]


def test_a_crowd_is_shown_by_its_best_and_a_count(mo, ada, bea, cyd, clock, client, monkeypatch):
    monkeypatch.setattr(screen, "_MOST_SHOWN", 2)
    monkeypatch.setattr(lists, "LEADERS", 2)
    cup = announce(mo, ada, bea, cyd)
    next_round(cup, clock)
    clear_some(game_of(cup, cyd), 20)
    for path, names in (("", ["cyd", "ada"]), ("screen/", ["ada", "cyd"])):
        page = client.get(cup.get_absolute_url() + path).text
        assert (names_in(page), "and 1 more player" in page) == (names, True)


def test_the_export_has_what_was_joined_and_made(cup, mo, bea, clock):
    later = announce(mo, bea, title="Later")
    joined = history.export(bea, clock.now)["joined"]
    assert [(each["code"], each["points"], each["place"]) for each in joined] == [
        (cup.code, 144, 2),
        (later.code, None, None),
    ]
    made = history.export(mo, clock.now)["created"]
    assert [each["title"] for each in made] == ["Friday Cup", "Later"]


def test_a_series_outlives_its_maker_but_not_its_group(mo, ada, bea, clock):
    group = make_group(ada, bea)
    public = announce(mo, is_weekly=True)
    cup = announce(ada, ada, bea, group=group, is_weekly=True)
    deletion.erase(mo)
    next_round(cup, clock)
    game = game_of(cup, ada)
    group.delete()
    game.refresh_from_db()
    assert not game.is_in_progress
    call_command("prune", stdout=io.StringIO())
    assert list(Series.objects.all()) == [public.series]
    assert Tournament.objects.coming().get().week == 1


def test_prune_takes_those_called_off_and_never_a_trophy(cup, mo, ada, bea, clock):
    def left_after(**span):
        clock.advance(**span)
        call_command("prune", stdout=io.StringIO())
        return set(Tournament.objects.all())

    cut_short, empty = announce(mo, ada, bea, title="Cut"), announce(mo, title="Empty")
    play_round(cut_short, clock, ada)
    far_ahead = announce(mo, starts_at=clock.now.replace(year=clock.now.year + 4))
    assert left_after(days=29) == {cup, far_ahead, cut_short, empty}
    assert left_after(days=2) == {cup, far_ahead, cut_short}
    assert left_after(days=400) == {cup, far_ahead}
