"""Who has power over a pupil's account."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import changes, deletion
from accounts.models import Player, Status
from accounts.tests.forms import link_in
from games.models import Game
from games.tests import playing
from leaderboard.classes import pupils, slips
from leaderboard.classes.models import Enrolment
from leaderboard.classes.tests.teaching import agree, client_of, paste, slips_on
from leaderboard.groups import members
from leaderboard.groups.models import Group
from leaderboard.groups.tests.grouping import make_group
from leaderboard.moderation import decisions
from tests.cast import PASSWORD, make_player, make_pupil

ACTIONS = ["passwords", "move", "release", "delete", "delete-class", "slips"]


@pytest.fixture
def root(db):
    return make_player("root", is_staff=True, is_superuser=True)


@pytest.fixture
def colleague(db):
    return make_player("cole", is_teacher=True)


def add_address(client, slip, new_password=PASSWORD):
    fields = {"email": "zeb@example.org", "password": slip.password, "password1": new_password}
    return client.post("/accounts/email/", fields, follow=True)


@pytest.mark.parametrize("action", ACTIONS)
def test_a_teacher_has_no_power_over_other_accounts(desk, teacher, group, ada, colleague, action):
    members.add(group, others := [ada, colleague, make_pupil("pia", colleague)])
    new, before = make_group(teacher), list(Player.objects.order_by("pk").values())
    asked = desk.get(f"/pupils/{action}/", {"pupil": [each.pk for each in others]}, follow=True)
    assert "pia" not in asked.text
    agree(desk, action, others, group, to=new.code)
    assert list(Player.objects.order_by("pk").values()) == before
    assert list(new.players) == [teacher]


def test_a_pupil_who_changed_teacher_meanwhile_is_left_alone(teacher, slip, pupil, colleague):
    pupils.hand_over(teacher.pupils.all(), colleague)
    pupils.give_passwords(teacher, [pupil], slips.new_key())
    pupils.set_released(teacher, [pupil], True)
    pupils.delete(teacher, [pupil])
    assert (slip.signs_in(), slip.pupil.is_released) == (True, False)


@pytest.mark.parametrize("action", ACTIONS)
def test_each_question_names_the_pupil_and_changes_nothing(desk, teacher, group, slip, action):
    make_group(teacher)
    page = desk.get(f"/pupils/{action}/", {"pupil": [slip.pupil.pk, "x"], "class": group.code})
    assert "Zebedee Okafor" in page.text
    assert slip.signs_in()


def test_a_pupil_moves_with_their_games_and_stays_in_a_club(desk, teacher, group, pupil):
    playing.won_game(pupil)
    club, new = make_group(teacher, pupil), make_group(teacher)
    for _ in range(2):
        agree(desk, "move", [pupil], group, to=new.code)
    assert (set(Group.objects.of(pupil)), pupil.scores.count()) == ({club, new}, 1)


def test_a_pupil_cannot_be_moved_to_a_strangers_group(desk, teacher, group, pupil, ada):
    make_group(teacher)
    page = agree(desk, "move", [pupil], group, to=make_group(ada, teacher).code)
    assert ("no longer yours" in page.text, list(Group.objects.of(pupil))) == (True, [group])


@pytest.mark.parametrize("goes", ["pupil", "group"])
def test_a_pupil_in_no_class_keeps_their_teacher(desk, teacher, group, pupil, goes):
    members.remove(group, pupil) if goes == "pupil" else group.delete()
    assert "Zebedee Okafor" in desk.get("/pupils/").text.partition("In no class")[2]
    assert slips_on(agree(desk, "passwords", [pupil]))[0].signs_in()
    agree(desk, "move", [pupil], to=(new := make_group(teacher)).code)
    assert pupil in new.players


def test_deleting_a_pupil_leaves_nothing_of_them(desk, pupil, slip):
    playing.won_game(pupil)
    assert "are deleted." in agree(desk, "delete", [pupil]).text
    assert "Those accounts are deleted" in agree(desk, "delete", [pupil]).text
    assert (slip.signs_in(), Game.objects.count(), Enrolment.objects.count()) == (False, 0, 0)


def test_deleting_a_class_takes_only_those_whom_the_question_named(desk, teacher, group, ada):
    anna, ben, cleo = (each.pupil for each in slips_on(paste(desk, group, "Anna\nBen\nCleo")))
    members.add(group, [ada])
    club = make_group(teacher, ben)
    question = desk.get("/pupils/delete-class/", {"class": group.code}).text
    assert (anna.username in question, ben.username in question) == (True, False)
    agree(desk, "delete-class", [anna, ben, ada], group)
    assert set(Player.objects.all()) == {teacher, ada, ben, cleo}
    assert list(Group.objects.all()) == [club]


def test_a_pupil_can_neither_delete_the_account_nor_add_an_address(slip, pupil):
    phone = client_of(pupil)
    assert "/account/delete/" not in phone.get("/account/").text
    assert phone.post("/account/delete/", {"password": slip.password}).status_code == 403
    assert add_address(phone, slip).status_code == 403
    assert (slip.pupil.status, slip.pupil.email) == (Status.PUPIL, "")


@pytest.mark.parametrize("verifies", ["0", "1"])
def test_a_released_pupil_becomes_a_member_with_an_address(desk, group, slip, configure, verifies):
    configure(SWEEPER_VERIFY_EMAIL=verifies)
    playing.won_game(pupil := slip.pupil)
    agree(desk, "release", [pupil])
    phone, teachers_tab = client_of(pupil), client_of(pupil)
    assert "has released this account" in phone.get("/play/").text
    assert slip.username not in Client().get("/leaderboard/?level=easy").text
    page = add_address(phone, slip)
    if verifies == "1":
        assert slip.pupil.is_pupil
        page = phone.post(link_in(mail.outbox[0].body), follow=True)
    assert "Your email address is now zeb@example.org" in page.text
    assert slip.username in Client().get("/leaderboard/?level=easy").text
    assert (pupil in group.players, Enrolment.objects.count()) == (True, 0)
    assert "no longer your pupils" in agree(desk, "passwords", [pupil]).text
    assert not slip.signs_in()
    assert slip._replace(password=PASSWORD).signs_in()
    assert [each.get("/account/").status_code for each in (phone, teachers_tab)] == [200, 302]


@pytest.mark.parametrize("new_password", ["", "short", None])
def test_a_released_pupil_needs_a_good_password_of_their_own(desk, slip, pupil, new_password):
    agree(desk, "release", [pupil])
    typed = slip.password if new_password is None else new_password
    assert list(add_address(client_of(pupil), slip, typed).context["form"].errors) == ["password1"]
    assert slip.pupil.is_pupil
    assert slip.signs_in()


def test_a_release_that_is_taken_back_ends_the_mailed_link(desk, slip, pupil, configure):
    configure(SWEEPER_VERIFY_EMAIL="1")
    agree(desk, "release", [pupil])
    add_address(phone := client_of(pupil), slip)
    assert 'name="take_back"' in desk.get("/pupils/release/", {"pupil": pupil.pk}).text
    agree(desk, "release", [pupil], take_back="")
    phone.post(link_in(mail.outbox[0].body))
    assert (slip.pupil.status, slip.pupil.email) == (Status.PUPIL, "")


def test_a_teacher_is_not_deleted_while_they_have_pupils(desk, teacher, pupil, root):
    assert "has pupils" in desk.post("/account/delete/", {"password": PASSWORD}).text
    address = reverse("admin:accounts_player_delete", args=[teacher.pk])
    assert "has pupils" in client_of(root).post(address, {"post": "yes"}).text
    with pytest.raises(deletion.HasPupils):
        deletion.erase(teacher)
    assert Player.objects.get(pk=teacher.pk).is_active
    agree(desk, "delete", [pupil])
    desk.post("/account/delete/", {"password": PASSWORD})
    assert list(Player.objects.all()) == [root]


def test_the_right_makes_nobody_staff_and_its_loss_takes_no_pupil(root, ada, ada_client):
    admin, address = client_of(root), reverse("admin:accounts_player_change", args=[ada.pk])
    admin.post(address, {"email": ada.email, "is_teacher": "on"})
    (slip,) = slips_on(paste(ada_client, group := make_group(ada), "Anna"))
    assert not Player.objects.get(pk=ada.pk).is_staff
    admin.post(address, {"email": ada.email})
    assert paste(ada_client, group, "Ben").status_code == 404
    assert slips_on(agree(ada_client, "passwords", [slip.pupil]))[0].signs_in()


def test_the_admin_gives_a_pupil_no_rights_and_can_rename_one(root, pupil, slip):
    address = reverse("admin:accounts_player_change", args=[pupil.pk])
    fields = {"is_superuser": "on", "is_teacher": "on", "email": "zeb@example.org"}
    assert client_of(root).post(address, fields).status_code == 302
    assert (slip.pupil.is_superuser, slip.pupil.is_teacher, slip.pupil.email) == (False, False, "")
    decisions.rename(root, pupil, "Rude", "Zeb222")
    assert slip._replace(username="Zeb222").signs_in()


def test_an_admin_hands_a_class_to_another_teacher(root, desk, teacher, group, pupil, colleague):
    club = make_group(teacher, pupil)
    changes.ban(teacher)
    admin, address = client_of(root), reverse("admin:classes_schoolclass_changelist")
    chosen = {"action": "hand_over", "_selected_action": group.pk}
    assert "tess" in admin.get(address).text
    assert "New teacher" in admin.post(address, chosen).text
    assert "errorlist" in admin.post(address, chosen | {"teacher": pupil.pk}).text
    assert admin.post(address, chosen | {"teacher": colleague.pk}).status_code == 302
    owners = dict(group.memberships.values_list("player", "is_owner"))
    assert (owners, pupil in club.players) == ({colleague.pk: True, pupil.pk: False}, False)
    assert slips_on(agree(client_of(colleague), "passwords", [pupil]))[0].signs_in()
    assert not teacher.pupils.exists()


def test_only_a_superuser_hands_over_a_pupil(root, pupil, colleague):
    address = reverse("admin:classes_enrolment_changelist")
    chosen = {"action": "hand_over", "_selected_action": pupil.pk, "teacher": colleague.pk}
    assert client_of(make_player("mo", is_staff=True)).post(address, chosen).status_code == 403
    assert "Zebedee" in client_of(root).get(address, {"q": "tess"}).text
    client_of(root).post(address, chosen)
    assert list(colleague.pupils.all()) == [pupil]


def test_prune_keeps_a_pupil_who_never_came(group, pupil, slip):
    group.delete()
    Player.objects.update(date_joined=timezone.now() - timedelta(days=1000))
    call_command("prune", days=1, stdout=StringIO())
    assert slip.signs_in()
