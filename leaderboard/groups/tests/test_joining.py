import html
import re

import pytest
import segno
from django.test import Client

from accounts import changes
from leaderboard.groups import limits, members
from leaderboard.groups.models import Group
from leaderboard.groups.tests.grouping import make_group, names
from leaderboard.tests.reading import text_of
from tests.cast import PASSWORD, make_guest, make_player, make_pupil, sign_in


def test_a_member_makes_a_group_in_their_time_zone_and_a_double_tap_makes_one(ada_client):
    form = {"name": "Office", "time_zone": "Asia/Calcutta"}
    first, second = ada_client.post("/groups/", form), ada_client.post("/groups/", form)
    group = Group.objects.get()
    assert first.url == second.url == f"/groups/{group.code}/"
    assert (group.time_zone, names(group, is_owner=True)) == ("Asia/Calcutta", ["ada"])
    assert "Office 1 member" in text_of(ada_client.get("/groups/"))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" \u200bClass\t 5B\n", "Class 5B"),
        ('"Chess" and "Go"', '"Chess" and "Go"'),
        ("a\u202eb ❤\ufe0f", "ab ❤\ufe0f"),
        ("a\0b", "ab"),
        ("👩\u200d💻 <b>Büro</b>", "👩\u200d💻 <b>Büro</b>"),
    ],
)
def test_a_name_is_tidied_and_stays_text(ada_client, typed, name):
    page = ada_client.post("/groups/", {"name": typed, "time_zone": "../Mars"}, follow=True)
    assert Group.objects.values_list("name", "time_zone").get() == (name, "UTC")
    assert html.escape(name) in page.text


@pytest.mark.parametrize(
    ("typed", "said"), [(" \u200b\u3164", "Give the group a name"), ("x" * 61, "60")]
)
def test_a_bad_name_is_refused_and_kept_in_the_form(ada_client, typed, said):
    form = ada_client.post("/groups/", {"name": typed}).context["form"]
    assert said in form.errors["name"][0]
    assert (form["name"].value(), Group.objects.count()) == (typed, 0)


def test_an_owner_gets_the_link_and_its_qr_code_and_a_member_neither(ada_client, bea_client, group):
    link = re.search(
        r'id="invite"[^>]* href="([^"]+)"', ada_client.get(f"/groups/{group.code}/").text
    )
    page = ada_client.get(link[1]).text
    address = f"http://testserver{link[1]}"
    assert f'value="{address}"' in page
    assert re.search(r' d="[^"]+"', segno.make_qr(address).svg_inline(border=3))[0] in page
    assert group.invitation not in bea_client.get(group.get_absolute_url()).text
    assert bea_client.get(link[1]).url == group.get_absolute_url()


@pytest.mark.parametrize(
    "typed", ["{}/", "{}", "{}/.", "{}.", "{}\u200b/", "{}/)", "{}/?utm_source=chat"]
)
def test_a_link_works_as_it_comes_out_of_a_chat(ada, bea_client, typed):
    group = make_group(ada)
    page = bea_client.get("/groups/join/" + typed.format(group.invitation.upper()), follow=True)
    assert 'id="join"' in page.text


def test_joining_says_first_what_the_owners_see_and_twice_is_once(ada, bea_client, cy):
    group = make_group(ada, cy)
    said = text_of(bea_client.get(group.invitation_url))
    assert "ada Owner · 2 members What the owners will see Your name" in said
    assert "cyd" not in said
    assert names(group) == ["ada", "cyd"]
    for _ in range(2):
        assert bea_client.post(group.invitation_url).url == group.get_absolute_url()
    assert (names(group), names(group, is_owner=True)) == (["ada", "bea", "cyd"], ["ada"])


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_visitor_signs_up_and_comes_back_to_join(client, group, is_guest):
    if is_guest:
        sign_in(client, make_guest())
    assert f'href="/?next={group.invitation_url}"' in client.post(group.invitation_url).text
    assert len(names(group)) == 3
    form = {"username": "dora", "email": "d@example.org", "next": group.invitation_url}
    page = client.post(
        "/accounts/signup/", form | {"password1": PASSWORD, "password2": PASSWORD}, follow=True
    )
    assert 'id="join"' in page.text


def test_a_link_that_was_renewed_while_one_joined_lets_nobody_in(ada, bea):
    group = make_group(ada)
    members.renew_invitation(group)
    with pytest.raises(members.Refused, match="no longer works"):
        members.join(group, bea)


def test_neither_the_code_nor_the_link_of_a_group_without_an_owner_lets_anyone_in(ada, bea_client):
    group = make_group(ada)
    assert bea_client.post(f"/groups/join/{group.code}/").status_code == 404
    changes.ban(ada)
    assert "no longer works" in bea_client.post(group.invitation_url).text
    assert names(group) == ["ada"]


def test_the_limits_are_named_and_nothing_is_half_made(ada, bea, bea_client, cy, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    monkeypatch.setattr(limits, "MOST_GROUPS_OF_A_PLAYER", 2)
    full, roomy = make_group(ada, cy), make_group(ada)
    for ask in (bea_client.get, bea_client.post):
        assert "at most 2 members" in ask(full.invitation_url).text
    make_group(bea), make_group(bea)
    assert "at most 2 groups" in bea_client.post(roomy.invitation_url).text
    assert "at most 2 groups" in bea_client.post("/groups/", {"name": "Third"}).text
    assert (Group.objects.count(), bea.group_memberships.count()) == (4, 2)


def test_a_pupil_makes_no_group_and_joins_only_where_their_teacher_is(ada, bea):
    client, group = sign_in(Client(), make_pupil("pia", ada)), make_group(bea)
    assert "new-group" not in client.post("/groups/", {"name": "Ours"}).text
    assert Group.objects.count() == 1
    assert "that their teacher is in" in client.post(group.invitation_url).text
    members.add(group, [ada])
    client.post(group.invitation_url)
    assert names(group) == ["ada", "bea", "pia"]


def test_the_page_costs_as_many_queries_with_many_members(
    ada_client, group, django_assert_max_num_queries
):
    for path in ("", "manage/"):
        ada_client.get(address := group.get_absolute_url() + path)
        with django_assert_max_num_queries(100) as few:
            ada_client.get(address)
        most = len(few)
        members.add(group, [make_player(f"p{len(path)}-{n}") for n in range(10)])
        with django_assert_max_num_queries(most):
            ada_client.get(address)
