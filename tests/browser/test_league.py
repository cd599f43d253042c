"""A group's party, from its banner to the league."""

from games.tests.playing import finish_by_winning
from leaderboard.groups.tests.grouping import make_group
from tests.browser.tab import PHONE
from tests.cast import make_player


def test_a_member_is_called_to_a_party_and_finds_its_points_in_the_league(visit, ada, bea):
    group = make_group(ada, bea, make_player("cyd"))
    member = visit(group.get_absolute_url(), bea, **PHONE)
    owner = visit(group.get_absolute_url(), ada)
    owner.page.click("#new-party")
    owner.expect("[data-absent] li").to_have_text(["bea", "cyd"])
    member.expect("#to-party").to_be_visible()
    assert member.accessibility_faults() == []
    member.page.click("#not-now")
    member.page.reload()
    member.expect("#to-party").to_be_hidden()
    member.look()
    member.page.click("[data-joins-party]")
    member.expect("#waiting").to_contain_text("You are in, bea!")
    owner.expect("[data-absent] li").to_have_text(["cyd"])
    owner.page.fill("[name=rounds]", "1")
    owner.page.click("#start")
    member.expect_status("playing")
    finish_by_winning(bea.games.get(), 30_000)
    member.expect("#own-place").to_contain_text("You won the party!")
    member.expect("[data-absent] li").to_have_text(["cyd"])
    member.look()
    member.page.click("#to-group")
    member.expect("#league .own").to_contain_text("150 points")
    assert member.accessibility_faults() == []
    member.look()
    member.page.click("#whole-league")
    member.expect("#league-table .own td").to_have_text(["1", "0", "150", "150"])
    assert member.accessibility_faults() == []
    assert not member.scrolls_sideways()
