import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import Player
from accounts.tests.forms import link_in, sign_in, signed_in
from leaderboard.moderation.tests.cast import LOG, PLAYERS, QUEUE, client_of, decide, fresh, logged
from tests.cast import PASSWORD

NEW_PASSWORD = {"password1": "N3w-lighthouse", "password2": "N3w-lighthouse"}


def edit(client, player, **changes):
    fields = {"username": player.username, "email": player.email, "is_active": "on"}
    return client.post(f"{PLAYERS}{player.pk}/change/", fields | changes)


def form_errors(response):
    return response.context["adminform"].form.errors.as_text()


def test_a_ban_unranks_and_signs_out_and_only_the_ranks_come_back(
    mod_client, ada, ada_client, counted, pushes
):
    assert "ada" not in pushes(lambda: decide(mod_client, PLAYERS, "ban", ada, reason="Bot"))
    assert "ada" in pushes(lambda: decide(mod_client, PLAYERS, "unban", ada, reason="Sorry"))
    assert not signed_in(ada_client)
    assert logged() == [("mod", "ban", "Bot"), ("mod", "unban", "Sorry")]


def test_a_players_page_leads_to_their_profile_while_they_have_one(mod_client, ada):
    page = f"{PLAYERS}{ada.pk}/change/"
    assert 'href="/players/ada/"' in mod_client.get(page).text
    assert "/players/ada/" not in decide(mod_client, PLAYERS, "ban", ada, back=page).text


def test_a_rename_is_pushed_and_leaves_the_player_signed_in(
    mod_client, ada, ada_client, counted, pushes
):
    assert "Player7" in pushes(lambda: decide(mod_client, PLAYERS, "rename", ada, name=" Player7"))
    assert signed_in(ada_client) == "Player7"
    assert "ada → Player7" in mod_client.get(LOG).text


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("BEA", "is taken"),
        ("ada", "name already"),
        ("<i>", "only letters"),
        ("ВЕА", "looks too much"),
        ("admin", "reserved"),
    ],
)
def test_a_rename_obeys_the_rules_for_names(mod_client, ada, bea, name, cause):
    assert cause in decide(mod_client, PLAYERS, "rename", ada, name=name).text
    assert (fresh(ada).username, logged()) == ("ada", [])


def test_a_reset_link_works_once_and_is_not_kept(mod_client, ada):
    link = link_in(decide(mod_client, PLAYERS, "reset-link", ada).text)
    pupil = Client()
    pupil.post(pupil.get(link).url, NEW_PASSWORD)
    assert Client().get(link).context["token_fail"]
    assert sign_in(pupil, password=NEW_PASSWORD["password1"]).url == "/play/"
    assert logged() == [("mod", "reset-link", "Seen it")]
    assert link not in mod_client.get(LOG).text


def test_a_reset_link_ends_when_the_player_signs_in(mod_client, client, ada):
    link = link_in(decide(mod_client, PLAYERS, "reset-link", ada).text)
    sign_in(client)
    assert Client().get(link).context["token_fail"]


def test_the_edit_form_is_pushed_and_logged_too(root_client, ada, ada_client, counted, pushes):
    assert "Ada" in pushes(lambda: edit(root_client, ada, username="Ada", reason="Asked"))
    assert "Ada" not in pushes(lambda: edit(root_client, fresh(ada), is_active=""))
    assert logged() == [("root", "rename", "Asked"), ("root", "ban", "Changed in the edit form")]
    assert not signed_in(ada_client)


def test_the_edit_form_keeps_names_and_addresses_unique(root_client, ada, bea):
    assert "name is taken" in form_errors(edit(root_client, ada, username="BEA"))
    assert "Another account" in form_errors(edit(root_client, ada, email="BEA@example.org"))


def test_the_edit_form_names_a_lost_race(root_client, ada, bea, monkeypatch):
    def overtaken(*args, **kwargs):
        monkeypatch.undo()

    monkeypatch.setattr(Player, "validate_constraints", overtaken)
    assert "name is taken" in form_errors(edit(root_client, ada, username="BEA"))


def test_the_admin_names_broken_password_rules(root_client, ada):
    weak = {"password1": "qzx-qzx-qzx", "password2": "qzx-qzx-qzx", "usable_password": "true"}
    for page in [
        root_client.post(f"{PLAYERS}{ada.pk}/password/", weak),
        root_client.post(f"{PLAYERS}add/", weak | {"username": "cleo", "email": "c@example.org"}),
        root_client.post(
            "/admin/password_change/",
            {f"new_{name}": value for name, value in weak.items()} | {"old_password": PASSWORD},
        ),
    ]:
        assert "needs an upper-case letter" in page.text
        assert "needs a digit" in page.text


def test_a_player_added_in_the_admin_can_sign_in(root_client, client):
    root_client.post(f"{PLAYERS}add/", {"username": "cleo", "email": "C@x.org"} | NEW_PASSWORD)
    assert sign_in(client, "c@x.org", NEW_PASSWORD["password1"]).url == "/play/"


def test_joining_the_group_is_enough_to_moderate(root_client, ada):
    edit(root_client, ada, groups=[Group.objects.get(name="Moderators").pk])
    assert client_of(ada).get(QUEUE).status_code == 200


def test_deleting_a_player_is_pushed(root_client, ada, counted, pushes):
    selection = {"action": "delete_selected", "_selected_action": [ada.pk], "post": "yes"}
    assert "ada" not in pushes(lambda: root_client.post(PLAYERS, selection))
    assert not Player.objects.filter(username="ada").exists()


def test_the_log_outlives_the_moderator_and_the_player(root_client, mod_client, moderator, ada):
    decide(mod_client, PLAYERS, "ban", ada, reason="<i>rude</i>")
    moderator.delete()
    ada.delete()
    assert logged() == [("mod", "ban", "<i>rude</i>")]
    assert "&lt;i&gt;rude" in root_client.get(LOG).text
