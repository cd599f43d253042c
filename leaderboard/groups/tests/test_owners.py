import pytest

from leaderboard.groups import members
from leaderboard.groups.models import Group
from leaderboard.groups.tests.grouping import agree, make_group, names
from leaderboard.tests.reading import scored, text_of
from tests.cast import make_pupil


def save(client, group, **fields):
    return client.post(f"/groups/{group.code}/manage/", fields, follow=True)


def test_each_setting_is_saved_alone(ada_client, group):
    save(ada_client, group, name="Draughts")
    save(ada_client, group, time_zone="America/Mexico_City")
    save(ada_client, group, notice="Friday", code="mine", invitation="mine")
    stored = Group.objects.values_list("name", "time_zone", "notice", "code", "invitation").get()
    assert stored == ("Draughts", "America/Mexico_City", "Friday", group.code, group.invitation)


def test_a_notice_is_text_with_lines_and_links_until_it_is_emptied(ada_client, bea_client, group):
    save(ada_client, group, notice=" <script>x</script>\r\nhttps://example.org/a\0 ")
    page = bea_client.get(group.get_absolute_url()).text
    assert '&lt;script&gt;x&lt;/script&gt;<br><a href="https://example.org/a"' in page
    assert 'id="notice"' not in save(ada_client, group, notice=" \r\n").text


def test_a_line_break_counts_once_and_a_notice_too_long_is_given_back(ada_client, group):
    assert "Saved." in save(ada_client, group, notice="x\r\n" * 500).text
    page = save(ada_client, group, notice="y" * 1001).text
    assert "at most 1000 characters" in page
    assert "y" * 1001 in page
    assert "valid choice" in save(ada_client, group, time_zone="Mars/Olympus").text
    assert Group.objects.values_list("notice", "time_zone").get() == ("x\n" * 499 + "x", "UTC")


def test_renewing_ends_the_old_link_and_sent_again_keeps_the_new_one(ada_client, client, group):
    first = agree(ada_client, group, "renew/", old=group.invitation)
    again = agree(ada_client, group, "renew/", old=group.invitation)
    assert first.context["address"] == again.context["address"]
    assert first.context["address"].endswith(Group.objects.get().invitation_url)
    assert client.get(group.invitation_url).status_code == 404


def test_ownership_is_shared_and_given_up_but_never_by_the_last(ada, ada_client, bea, group):
    assert "needs an owner" in agree(ada_client, group, f"members/{ada.pk}/member/").text
    agree(ada_client, group, f"members/{bea.pk}/owner/")
    assert names(group, is_owner=True) == ["ada", "bea"]
    assert agree(ada_client, group, f"members/{ada.pk}/member/").status_code == 200
    assert names(group, is_owner=True) == ["bea"]


def test_a_pupil_is_never_an_owner(ada, ada_client):
    group = make_group(ada, pia := make_pupil("pia", ada))
    assert "Make owner" not in ada_client.get(f"/groups/{group.code}/manage/").text
    assert "cannot own" in agree(ada_client, group, f"members/{pia.pk}/owner/").text
    assert names(group, is_owner=True) == ["ada"]


@pytest.mark.parametrize(("fields", "status"), [({"renew": "on"}, 404), ({}, 200)])
def test_a_removed_member_loses_the_group(ada_client, bea, bea_client, group, fields, status):
    scored(bea, 9000)
    assert (
        "bea is no longer in"
        in agree(ada_client, group, f"members/{bea.pk}/remove/", **fields).text
    )
    assert "not in the group" in agree(ada_client, group, f"members/{bea.pk}/remove/").text
    assert "bea" not in text_of(ada_client.get(group.get_absolute_url()))
    assert bea_client.get(group.get_absolute_url()).status_code == 404
    assert bea_client.get(group.invitation_url).status_code == status
    assert bea.scores.count() == 1


@pytest.mark.parametrize("action", ["remove", "owner"])
def test_an_owner_has_no_power_over_a_stranger(ada, ada_client, bea, action):
    group, other = make_group(ada), make_group(bea)
    for player_id in (bea.pk, 10**30):
        said = agree(ada_client, group, f"members/{player_id}/{action}/").text
        assert "not in the group" in said
    assert (names(group), names(other)) == (["ada"], ["bea"])


def test_deleting_keeps_the_members_and_a_double_tap_ends_well(ada_client, bea, group):
    scored(bea, 9000)
    assert "Chess club is deleted." in agree(ada_client, group, "delete/").text
    assert agree(ada_client, group, "delete/").redirect_chain == [("/groups/", 302)]
    assert (Group.objects.count(), bea.scores.count()) == (0, 1)


def test_a_question_changes_nothing_without_a_yes(ada_client, bea, group):
    before = list(Group.objects.values()), list(group.memberships.values())
    of_bea = [f"members/{bea.pk}/{action}/" for action in ("remove", "owner", "member")]
    for path in ["leave/", "renew/", "delete/", *of_bea]:
        for ask in (ada_client.get, ada_client.post):
            assert 'value="yes"' in ask(group.get_absolute_url() + path).text
    assert (list(Group.objects.values()), list(group.memberships.values())) == before


def test_of_two_owners_who_remove_each_other_one_stays(ada, bea, group):
    members.make_owner(group, bea)
    with members.as_owner(group, ada):
        members.remove(group, bea)
    with pytest.raises(members.Refused, match="no longer an owner"), members.as_owner(group, bea):
        members.remove(group, ada)
    assert names(group, is_owner=True) == ["ada"]
