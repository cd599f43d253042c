import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import Player
from accounts.tests.forms import link_in, sign_in, sign_up, signed_in
from games.tests.playing import won_game
from leaderboard.moderation.tests.cast import (
    LOG,
    PLAYERS,
    QUEUE,
    SCORES,
    client_of,
    decide,
    edit,
    fresh,
    logged,
    make_moderator,
)
from tests.cast import PASSWORD, make_player

NEW_PASSWORD = {"password1": "N3w-lighthouse", "password2": "N3w-lighthouse"}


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


def test_the_edit_form_neither_renames_nor_bans(root_client, ada, ada_client):
    assert edit(root_client, ada, username="Eve", status="banned", is_active="").url == PLAYERS
    assert (signed_in(ada_client), logged()) == ("ada", [])


def test_a_superusers_rename_and_ban_are_pushed_and_logged(
    root_client, ada, ada_client, counted, pushes
):
    assert "Ada" in pushes(lambda: decide(root_client, PLAYERS, "rename", ada, name="Ada"))
    assert "Ada" not in pushes(lambda: decide(root_client, PLAYERS, "ban", ada, reason="Bot"))
    assert logged() == [("root", "rename", "Seen it"), ("root", "ban", "Bot")]
    assert not signed_in(ada_client)


def add(client, name, email="cleo@example.org"):
    return client.post(f"{PLAYERS}add/", {"username": name, "email": email} | NEW_PASSWORD)


def test_the_forms_keep_names_and_addresses_unique(root_client, ada, bea):
    assert "name is taken" in form_errors(add(root_client, "BEA"))
    assert "looks too much like" in form_errors(add(root_client, "ВЕА"))
    assert "Another account" in form_errors(edit(root_client, ada, email="BEA@example.org"))


def test_the_edit_form_names_a_lost_race(root_client, ada, bea, monkeypatch):
    def overtaken(*args, **kwargs):
        monkeypatch.undo()

    monkeypatch.setattr(Player, "validate_constraints", overtaken)
    assert "Another account" in form_errors(edit(root_client, ada, email=bea.email))


def test_an_address_changed_in_the_admin_replaces_the_old_one(root_client):
    sign_up(Client())
    edit(root_client, Player.objects.get(username="cleo"), email="New@example.org")
    assert sign_in(Client(), "cleo@example.org").status_code == 200
    assert sign_in(Client(), "new@example.org").url == "/play/"


def test_the_admin_respells_no_name_and_can_edit_one_from_before_the_rules(root_client):
    add(root_client, "น้ำฝน")
    make_player("ᴏʟᴅ", email="old@example.org")
    for number, name in enumerate(["น้ำฝน", "ᴏʟᴅ"]):
        edit(root_client, Player.objects.get(username=name), email=f"{number}@example.org")
        assert Player.objects.get(email=f"{number}@example.org").username == name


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


def test_leaving_the_group_is_enough_to_be_a_player_again(root_client, mod_client):
    former = make_moderator("eve")
    score = won_game(former).score
    edit(root_client, former, groups=[])
    assert client_of(former).get("/admin/").status_code == 302
    decide(mod_client, SCORES, "hide", score)
    decide(mod_client, PLAYERS, "ban", former)
    assert [action for _, action, _ in logged()] == ["hide", "ban"]


def test_one_tick_makes_a_superuser_and_one_unmakes_them(root_client, ada):
    edit(root_client, ada, is_superuser="on")
    assert client_of(ada).get(f"{PLAYERS}add/").status_code == 200
    edit(root_client, ada, is_superuser="")
    assert not fresh(ada).is_staff


def test_a_deleted_group_leaves_nobody_as_staff(root_client, moderator):
    root_client.post(f"/admin/auth/group/{Group.objects.get().pk}/delete/", {"post": "yes"})
    assert not fresh(moderator).is_staff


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
