"""A host's buttons, as they are really pressed: twice, and in more than one tab."""

from contests.tests.partying import party_of, state_of, table_of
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


def test_a_host_on_a_phone_keeps_unsaved_options_plays_and_still_runs_the_party(visit, ada):
    party, _ = party_of(ada, "Leo")
    host = visit(party.get_absolute_url(), ada, **PHONE)

    def tap(button):
        host.expect(button).to_be_visible()
        host.look()
        host.page.tap(button)

    host.page.fill("[name=rounds]", "3")
    host.page.check("#host-plays")
    tap("#lock")
    host.expect("#locked").to_be_visible()
    host.expect("#start").to_have_text("Start round 1 of 3")
    tap("#start")
    tap("#manage")
    host.expect("#members li").to_have_count(2)
    tap("#own-board")
    host.expect("#board [data-tile='0'] >> nth=0").to_be_visible()
    tap("#end-round")
    assert state_of(party).phase == "running"
    tap("#confirm-end [value=yes]")
    host.expect("#start").to_have_text("Start round 2 of 3")
