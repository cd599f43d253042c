"""A host's buttons, as they are really pressed: twice, and in more than one tab."""

from contests.tests.partying import party_of, table_of
from tests.browser.tab import PHONE


def test_a_hosts_other_tab_and_the_players_follow_what_the_host_does(visit, ada):
    party, *_ = party_of(ada, "Leo", "Max")
    path = party.get_absolute_url()
    phone, host = visit(path, **PHONE), visit(path, ada)
    phone.page.fill("#nickname", "Mia")
    phone.page.tap("#join")
    phone.expect("#waiting").to_contain_text("one of your 3 lives")
    other = host.second_tab(path)

    host.page.select_option("[name=mine]", "ends")
    host.page.fill("[name=rounds]", "3")
    host.page.click("#save-options")
    phone.expect("#waiting").to_contain_text("A mine ends your round.")
    # Its Start would otherwise put the old options back.
    other.expect("#start").to_have_text("Start round 1 of 3")
    host.expect("#start").to_have_text("Start round 1 of 3")

    host.look()
    host.page.get_by_role("button", name="Remove Mia").dblclick()
    phone.expect("#removed").to_be_visible()
    other.expect("#changes").to_contain_text("You removed Mia.")
    assert [nickname for _, nickname, _ in table_of(party)] == ["Leo", "Max"]
    other.look()
    other.page.get_by_role("button", name="Undo Mia").click()
    phone.expect("#waiting").to_contain_text("You are in, Mia!")
    host.expect("#changes").to_have_count(0)
    host.expect("#members li").to_have_count(3)
