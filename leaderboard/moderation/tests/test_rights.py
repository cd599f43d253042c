import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command

from games.tests.playing import won_game
from leaderboard.moderation import rights
from leaderboard.moderation.models import Decision
from leaderboard.moderation.tests.cast import (
    LOG,
    PLAYERS,
    QUEUE,
    SCORES,
    client_of,
    decide,
    fresh,
    logged,
)
from tests.cast import PASSWORD, make_player


def test_the_group_has_just_its_rights_and_keeps_an_admins_changes(moderator):
    assert moderator.get_all_permissions() == set(rights.RIGHTS)
    moderator.groups.get().permissions.remove(Permission.objects.get(codename="judge_players"))
    call_command("migrate", verbosity=0)
    assert not fresh(moderator).has_perm(rights.JUDGE_PLAYERS)


@pytest.mark.parametrize("extra", [[], ["add_player", "change_player", "delete_player"]])
def test_a_moderator_can_edit_nothing(mod_client, moderator, ada, counted, extra):
    moderator.user_permissions.set(Permission.objects.filter(codename__in=extra))
    for path in [
        f"{PLAYERS}{moderator.pk}/change/",
        f"{PLAYERS}{ada.pk}/password/",
        f"{PLAYERS}{ada.pk}/delete/",
        f"{PLAYERS}add/",
        f"/admin/auth/group/{Group.objects.get().pk}/change/",
        f"{SCORES}{counted.pk}/change/",
        f"{SCORES}{counted.pk}/delete/",
        f"/admin/games/game/{counted.game_id}/delete/",
    ]:
        assert mod_client.post(path, {"is_superuser": "on", "post": "yes"}).status_code == 403, path


def test_not_even_a_superuser_edits_a_time_or_the_log(root_client, counted):
    decide(root_client, SCORES, "hide", counted)
    entry = Decision.objects.get().pk
    for path in [f"{SCORES}{counted.pk}/change/", f"{LOG}{entry}/change/", f"{LOG}{entry}/delete/"]:
        assert root_client.post(path, {"time_ms": 1, "post": "yes"}).status_code == 403


@pytest.mark.parametrize("rank", ["is_staff", "is_superuser"])
@pytest.mark.parametrize("action", ["ban", "rename", "reset-link"])
def test_a_moderator_cannot_touch_staff(mod_client, action, rank):
    boss = make_player("boss", **{rank: True})
    assert "Only a superuser" in decide(mod_client, PLAYERS, action, boss, name="clown").text
    assert (fresh(boss).username, fresh(boss).is_active, logged()) == ("boss", True, [])


def test_a_moderators_own_win_is_for_a_superuser_to_approve(mod_client, moderator, root_client):
    score = won_game(moderator, 200).score
    assert "Only a superuser" in decide(mod_client, SCORES, "approve", score).text
    assert fresh(score).standing == "held"
    decide(root_client, SCORES, "approve", score)
    assert fresh(score).standing == "counted"


def test_a_superuser_gets_no_link_for_staff_and_cannot_ban_themselves(root_client, root, moderator):
    assert "Staff get no reset links" in decide(root_client, PLAYERS, "reset-link", moderator).text
    assert "cannot ban yourself" in decide(root_client, PLAYERS, "ban", root).text


def test_staff_outside_the_group_decide_nothing(ada, held):
    client = client_of(make_player("clerk", is_staff=True))
    assert decide(client, SCORES, "approve", held).status_code == 403
    assert decide(client, PLAYERS, "ban", ada).status_code == 403


def test_a_moderator_sees_no_address_and_no_hash(mod_client, root_client, ada):
    for path in [PLAYERS, f"{PLAYERS}{ada.pk}/change/"]:
        assert ada.email in root_client.get(path).text
        assert ada.email not in mod_client.get(path).text
        assert "argon2" not in mod_client.get(path).text
    assert mod_client.get(PLAYERS, {"q": "example.org"}).context["cl"].result_count == 0


def test_the_admins_login_takes_no_password(client, mod_client, root):
    credentials = {"username": "root", "password": PASSWORD}
    assert client.get(QUEUE, follow=True).redirect_chain[-1][0] == f"/?next={QUEUE}"
    assert client.post("/admin/login/", credentials).url == "/?next=/admin/"
    assert mod_client.post("/admin/login/", credentials, follow=True).context["user"] != root
