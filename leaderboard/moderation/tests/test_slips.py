"""A stale form or a slip by staff does no lasting harm."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import Group, Permission
from django.db import connection

from accounts.models import Player
from games.tests.playing import won_game
from leaderboard.models import Score
from leaderboard.moderation import decisions, options
from leaderboard.moderation.models import Action
from leaderboard.moderation.tests.cast import (
    PLAYERS,
    case_of,
    client_of,
    decide,
    filled,
    fresh,
    logged,
    page_of,
    press,
)
from tests.cast import PASSWORD, make_player


def test_a_stale_form_saves_its_own_change_and_undoes_no_other(root_client, root, moderator):
    form = filled(root_client.get(page_of(moderator)))
    decisions.rename(root, moderator, "Rude", "Calm")
    decisions.ban(root, moderator, "Bot")
    moderator.groups.clear()
    Player.objects.filter(pk=moderator.pk).update(is_staff=False)
    assert root_client.post(page_of(moderator), form | {"email": "new@example.org"}).url == PLAYERS
    now = fresh(moderator)
    assert (now.username, now.email) == ("Calm", "new@example.org")
    assert (now.is_active, now.is_staff, now.groups.count()) == (False, False, 0)
    assert [action for _, action, _ in logged()] == ["rename", "ban"]


def test_a_name_that_both_changed_needs_a_second_rename(root_client, moderator, ada):
    page = root_client.get(case_of(ada))
    decisions.rename(moderator, ada, "Rude", "Calm")
    page = press(root_client, page, "rename", name="Mine")
    assert "mod has decided: Rename" in page.text
    assert fresh(ada).username == "Calm"
    press(root_client, page, "rename", name="Mine")
    assert fresh(ada).username == "Mine"


def test_a_stale_group_form_gives_back_no_right(root_client):
    group, right = Group.objects.get(), Permission.objects.get(codename="judge_players")
    address = f"/admin/auth/group/{group.pk}/change/"
    form = filled(root_client.get(address))
    group.permissions.remove(right)
    root_client.post(address, form | {"name": "Judges"})
    assert fresh(group).name == "Judges"
    assert group.permissions.count() == len(form["permissions"]) - 1


def test_the_last_superuser_keeps_their_way_in(root_client, root):
    make_player("gone", is_staff=True, is_superuser=True, status="banned")
    form = filled(root_client.get(page_of(root))) | {"is_superuser": "", "is_staff": ""}
    refused = root_client.post(page_of(root), form)
    assert "is_superuser" in refused.context["adminform"].form.errors
    assert (fresh(root).is_superuser, fresh(root).is_staff) == (True, True)
    make_player("heir", is_staff=True, is_superuser=True)
    root_client.post(page_of(root), filled(refused))
    assert (fresh(root).is_superuser, fresh(root).is_staff) == (False, False)


def test_the_last_superuser_keeps_their_account_and_password(root_client, root, ada):
    both = {"action": "delete_selected", "_selected_action": [root.pk, ada.pk], "post": "yes"}
    assert "cannot delete your own" in root_client.post(PLAYERS, both).text
    assert (
        "cannot delete your own"
        in root_client.post(f"{PLAYERS}{root.pk}/delete/", {"post": "yes"}).text
    )
    assert "cannot ban yourself" in decide(root_client, PLAYERS, "ban", root, ada).text
    off = {"usable_password": "false", "unset-password": "1"}
    assert "needs one superuser" in root_client.post(f"{PLAYERS}{root.pk}/password/", off).text
    assert (
        "needs one superuser" in root_client.post("/account/delete/", {"password": PASSWORD}).text
    )
    assert fresh(root).is_active
    assert fresh(root).has_usable_password()


def at_once(*jobs):
    """Which of the jobs were not declined."""
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            job()
        except decisions.Declined:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@pytest.mark.django_db(transaction=True)
def test_of_two_at_the_same_moment_one_decides(ada):
    one, two = (make_player(name, is_staff=True, is_superuser=True) for name in ["one", "two"])
    score = won_game(ada, 200).score
    on_a_score = at_once(
        lambda: options.decide(one, Action.APPROVE, score, 0, reason="Human"),
        lambda: options.decide(two, Action.HIDE, score, 0, reason="Bot"),
    )
    on_each_other = at_once(
        lambda: decisions.ban(one, two, "Mine"), lambda: decisions.ban(two, one, "Mine")
    )
    assert sorted(on_a_score) == sorted(on_each_other) == [False, True]
    assert len(logged()) == 2


def test_no_page_offers_what_will_be_refused(mod_client, root_client, moderator, root, ada):
    for client, player, is_offered in [
        (mod_client, ada, True),
        (mod_client, moderator, False),
        (mod_client, root, False),
        (root_client, moderator, True),
        (root_client, root, False),
    ]:
        ban = f"{PLAYERS}decide/ban/?ids={player.pk}"
        for page in [PLAYERS, page_of(player)]:
            assert (f'{ban}"' in client.get(page).text) == is_offered
        assert ('name="reason"' in client.get(ban).text) == is_offered
        assert ('value="ban"' in client.get(case_of(player)).text) == is_offered


def test_a_double_click_on_ban_says_once_that_it_is_done(mod_client, ada):
    address = f"{PLAYERS}decide/ban/?ids={ada.pk}"
    fields = {"reason": "Bot", "seen": mod_client.get(address).context["form"]["seen"].value()}
    mod_client.post(address, fields)
    page = mod_client.post(address, fields, follow=True)
    assert [str(message) for message in page.context["messages"]] == ["Ban: done for ada."]
    assert logged() == [("mod", "ban", "Bot")]


def test_deleting_a_game_lists_its_score_and_logs_it(root_client, counted):
    games = "/admin/games/game/"
    ticked = {"action": "delete_selected", "_selected_action": counted.game_id}
    address = f"{games}{counted.game_id}/delete/"
    for page in [root_client.get(address), root_client.post(games, ticked)]:
        assert "Score: Easy, 20.000 s" in page.text
    root_client.post(address, {"post": "yes"})
    assert not Score.objects.exists()
    assert logged() == [("root", "delete", "Deleted in the admin")]


@pytest.mark.django_db(transaction=True)
def test_a_renamed_player_is_told_until_they_have_read_it(root_client, ada, bea, mailoutbox):
    client = client_of(ada)
    report = ada.name_reports.create(name="ada", reporter=bea, reason="Rude")
    decide(root_client, PLAYERS, "rename", ada, name="Calm")
    [mail] = mailoutbox
    assert mail.to == [ada.email]
    assert "from ada to Calm" in mail.body
    assert mail.body.startswith("Hello from Sweeper!")
    assert not fresh(report).is_open
    for page in ["/play/", "/leaderboard/"]:
        assert "from ada to <strong>Calm" in client.get(page).text
    assert client.post("/account/renamed/", {"name": "Calm", "back": "/daily/"}).url == "/daily/"
    assert "from ada" not in client.get("/play/").text
