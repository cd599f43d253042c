from datetime import timedelta

import pytest
from django.core.management import call_command

from accounts import deletion
from accounts.tests.forms import export_of
from contests import limits
from contests.races import lobbies, quick
from contests.races.models import Race
from contests.rooms import rounds
from contests.rooms import topics as room_topics
from contests.tests.playing import clear_some, lose, race_of, results_of, win
from games.tests.playing import unjudged_win
from leaderboard.models import Score
from leaderboard.moderation import decisions
from leaderboard.moderation.tests.cast import case_of, make_moderator, press
from leaderboard.ratings.tests.rated import establish, points
from leaderboard.tests.reading import text_of
from tests.cast import make_player

WON, LOST = 1563, 1437


@pytest.fixture
def open_race(clock):
    def start(first, *others):
        race = lobbies.create(first, "medium", clock.now, is_public=True)
        for other in others:
            lobbies.join(race, other, clock.now)
        clock.advance(limits.PUBLIC_START_AFTER)
        clock.advance(limits.COUNTDOWN)
        race = Race.objects.get(pk=race.pk)
        return race, *(rounds.game_of(race, each.pk) for each in (first, *others))

    return start


@pytest.fixture
def duel(open_race, clock):
    """A finished open race. Gives it, and the winner's score."""

    def play(winner, loser):
        race, won, lost = open_race(winner, loser)
        lose(lost), win(won)
        clock.advance(minutes=2)
        return race, Score.objects.get(game=won)

    return play


@pytest.fixture
def moderator(db):
    return make_moderator()


def test_the_result_of_an_open_race_shows_each_change(
    ada, bea, ada_client, open_race, clock, pushes
):
    race, won, lost = open_race(ada, bea)
    lose(lost), win(won)
    pushed = pushes(clock.advance)[room_topics.of_race(race.code)]
    assert points(ada, bea) == [WON, LOST]
    for words in ("1563?", "+63", "1437?", "−63"):
        assert words in pushed
    assert "Your rating is now 1563" in text_of(ada_client.get(f"{race.get_absolute_url()}place/"))


def test_a_race_among_friends_is_not_rated(ada, bea, clock):
    _, won, lost = race_of(ada, bea)
    clock.advance(limits.COUNTDOWN)
    lose(lost), win(won)
    clock.advance()
    assert points(ada, bea) == [None, None]


def test_a_race_that_ended_just_before_a_kill_is_rated_at_the_next_start(
    ada, bea, open_race, clock
):
    _, won, lost = open_race(ada, bea)
    lose(lost), win(won)
    assert points(ada, bea) == [None, None]
    clock.advance(days=1), clock.advance(days=1)
    assert points(ada, bea) == [WON, LOST]


@pytest.mark.parametrize("way", ["gives up", "closes the page"])
def test_leaving_is_a_loss_also_for_one_who_leads(ada, bea, ada_client, open_race, clock, way):
    race, ahead, lost = open_race(ada, bea)
    clear_some(ahead, 5), lose(lost)
    if way == "gives up":
        assert "leaving a race is a loss" in ada_client.get(race.get_absolute_url()).text
        rounds.give_up(race, ada.pk, clock.now)
    clock.advance(minutes=2), clock.advance()
    assert [run.name for run in results_of(race)] == ["ada", "bea"]
    assert points(ada, bea) == [LOST, WON]
    assert "leaving a race is a loss" in ada_client.get(f"{race.get_absolute_url()}place/").text


def test_one_who_plays_until_the_time_is_up_has_not_left(ada, bea, open_race, clock):
    race, ahead, behind = open_race(ada, bea)
    late = race.time_limit - timedelta(seconds=20)
    clock.advance(late)
    clear_some(ahead, 5, late.seconds * 1000), lose(behind, late.seconds * 1000)
    clock.advance(minutes=1), clock.advance()
    assert points(ada, bea) == [WON, LOST]


def test_a_race_that_ran_out_while_the_site_was_down_is_not_rated(ada, bea, open_race, clock):
    race, ahead, _ = open_race(ada, bea)
    clear_some(ahead, 5)
    clock.advance(hours=1), clock.advance()
    assert (race.rounds.get().is_over, points(ada, bea)) == (True, [None, None])


def test_a_hidden_win_leaves_the_others_race_until_it_is_restored(
    ada, bea, cyd, moderator, open_race, clock
):
    _, first, second, third = open_race(cyd, ada, bea)
    lose(third), win(second, 70_000), win(first)
    clock.advance()
    before = points(cyd, ada, bea)
    decisions.hide(moderator, first.score, "A program")
    clock.advance()
    assert points(cyd, ada, bea) == [None, WON, LOST] != before
    decisions.restore(moderator, first.score, "A mistake")
    clock.advance()
    assert points(cyd, ada, bea) == before


def test_a_deleted_score_stays_void_when_its_race_is_decided_on_again(
    ada, bea, cyd, moderator, open_race, clock
):
    _, first, second, third = open_race(cyd, ada, bea)
    lose(third), win(second, 70_000), win(first)
    decisions.delete_score(moderator, Score.objects.get(game=first))
    for decide_on in (decisions.hide, decisions.restore):
        decide_on(moderator, Score.objects.get(game=second), "Seen it")
    clock.advance()
    assert points(cyd, ada, bea) == [None, WON, LOST]


def test_a_win_that_is_held_after_its_commit_counts_once_it_is_approved(
    ada, bea, moderator, open_race, clock, settings
):
    settings.SWEEPER_FAIR_PLAY = True
    _, won, lost = open_race(ada, bea)
    unjudged_win(won, 200), lose(lost)
    clock.advance(minutes=1), clock.advance()
    assert (Score.objects.get().standing, points(ada, bea)) == ("held", [None, None])
    decisions.approve(moderator, Score.objects.get(), "A human")
    clock.advance()
    assert points(ada, bea) == [WON, LOST]


def test_a_ban_from_a_score_gives_the_points_back_and_unbanning_takes_them_again(
    ada, bea, moderator, client_of, duel, clock
):
    _, score = duel(ada, bea)
    client = client_of(moderator)
    for action, expected in [("ban", [None, None]), ("unban", [WON, LOST])]:
        press(client, client.get(case_of(score)), action)
        clock.advance()
        assert points(ada, bea) == expected


@pytest.mark.parametrize(
    "sent", [{"keeps_ratings": "on"}, {"preset": "Keeps choosing offensive names."}]
)
def test_another_ban_leaves_the_ratings(ada, bea, moderator, client_of, duel, clock, sent):
    duel(ada, bea)
    client = client_of(moderator)
    press(client, client.get(case_of(ada)), "ban", **sent)
    clock.advance()
    ada.refresh_from_db()
    assert (ada.status, points(ada, bea)) == ("banned", [WON, LOST])


def test_a_cheat_who_is_banned_during_a_first_race_takes_no_points(
    ada, bea, moderator, open_race, clock
):
    _, won, lost = open_race(ada, bea)
    win(won)
    decisions.ban(moderator, ada, "A program")
    lose(lost)
    clock.advance()
    assert points(ada, bea) == [None, None]


def test_a_decision_after_a_deletion_keeps_the_deleted_players_place(
    ada, bea, cyd, moderator, open_race, clock
):
    _, first, second, third = open_race(cyd, ada, bea)
    lose(third), win(second, 70_000), win(first)
    deletion.erase(ada)
    decisions.hide(moderator, Score.objects.get(game=first), "A program")
    clock.advance()
    assert points(cyd, bea) == [None, LOST]


def test_ratings_outlast_prune_and_their_races(ada, bea, moderator, duel, clock):
    duel(ada, bea)
    _, score = duel(bea, ada)
    before = points(ada, bea)
    clock.advance(days=500)
    call_command("prune", days=1)
    assert points(ada, bea) == before
    Race.objects.order_by("pk").first().delete()
    decisions.hide(moderator, score, "A program")
    clock.advance()
    assert points(ada, bea) == [WON, LOST]


@pytest.mark.usefixtures("export_worker")
def test_the_export_has_the_rating_and_its_changes(ada, bea, ada_client, duel):
    assert export_of(ada_client)["rating"] is None
    race, _ = duel(ada, bea)
    export = export_of(ada_client)
    assert export["rating"].items() >= {"points": WON, "results": 1, "is_provisional": True}.items()
    [result] = export["rated_results"]
    assert (result["code"], result["gain"], result["has_left"]) == (race.code, 63, False)


@pytest.fixture
def lobby(clock):
    def waiting(*ratings):
        first, *others = [establish(make_player(f"at{each}"), each).player for each in ratings]
        race = lobbies.create(first, "easy", clock.now, is_public=True)
        for other in others:
            lobbies.join(race, other, clock.now)
        return race

    return waiting


def test_quick_race_prefers_a_room_near_the_rating(ada, bea, lobby, clock):
    _, middling, strong = lobby(1100), lobby(1540), lobby(1900)
    establish(ada, 1850)
    assert [quick.enter(each, clock.now) for each in (ada, bea, ada)] == [strong, middling, strong]


def test_quick_race_takes_the_fullest_of_rooms_that_are_as_near(ada, lobby, clock):
    _, fuller = lobby(1500), lobby(1540, 1560)
    assert quick.enter(ada, clock.now) == fuller


def test_quick_race_never_waits_for_a_nearer_rating(ada, bea, lobby, clock):
    far = lobby(2100)
    assert quick.enter(ada, clock.now) == far
    lobby(1500)
    clock.advance(seconds=2)
    assert quick.enter(bea, clock.now) == far
