"""A group, from its making to a member's removal."""

from leaderboard.groups.models import Group
from leaderboard.tests.reading import crowd
from tests.browser.tab import PHONE


def test_a_friend_joins_by_the_link_and_their_win_reaches_the_group(visit, ada, bea):
    crowd(3)
    owner = visit("/leaderboard/", player=ada, timezone_id="Asia/Kolkata")
    owner.page.click("#to-groups")
    owner.page.wait_for_url("**/groups/")
    owner.page.fill("#group-name", "Chess club")
    owner.page.click("#new-group")
    owner.page.click("a#invite")
    owner.expect("#qr svg").to_be_visible()
    link = owner.page.input_value("#invitation")
    assert Group.objects.get().time_zone in ("Asia/Kolkata", "Asia/Calcutta")
    owner.page.get_by_role("link", name="Back to the group").click()
    owner.expect("#top3 .vacant").to_be_visible()

    friend = visit(link.removeprefix(owner.url), player=bea, **PHONE)
    friend.expect("#owners-see").to_contain_text("Your name")
    friend.page.click("#join")
    friend.expect("#members").to_contain_text("2 members")
    assert (friend.accessibility_faults(), friend.scrolls_sideways()) == ([], False)

    player = visit("/play/?level=easy", player=bea)
    player.page.wait_for_load_state()
    player.page.select_option("#top3-group", label="Chess club")
    player.expect("#top3 .vacant").to_be_visible()
    player.start()
    player.win()
    for tab in (owner, friend, player):
        tab.expect("#top3 a.name").to_have_text(["bea"])

    owner.page.click("#manage")
    owner.expect("#managed-members").to_be_visible()
    assert owner.accessibility_faults() == []
    owner.page.get_by_role("link", name="Remove").click()
    owner.page.click("button[value=yes]")
    owner.expect(".messages").to_contain_text("bea is no longer in the group")
    player.page.reload()
    player.expect("#top3 a.name").to_have_count(3)
