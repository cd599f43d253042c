import csv

from contests.parties.models import Party
from contests.tests.partying import points_of
from games.tests.playing import winning_tiles
from tests.browser.tab import PHONE
from tests.cast import make_player


def join(visit, site, path, nickname):
    phone = visit(path, via=site, **PHONE)
    phone.page.fill("#nickname", nickname)
    phone.page.click("#join")
    phone.expect("#waiting").to_contain_text(nickname)
    return phone


def press(tab, button):
    tab.expect(button).to_be_visible()
    tab.look()
    tab.page.click(button)


def wait_for_the_board(phone):
    phone.expect("#board [data-tile='0'] >> nth=0").to_be_visible()
    phone.look()


def tap(phone, tiles):
    for tile in tiles:
        phone.page.touchscreen.tap(*phone.centre(tile))
    phone.settle()


def row_of(screen, nickname):
    return screen.expect(f"#standings li:has(.name:text-is('{nickname}'))")


def test_a_host_runs_two_rounds_for_three_phones_across_a_restart(visit, start_site):
    site = start_site(SWEEPER_FAIR_PLAY="0")
    host = visit("/races/", make_player("ada"), via=site)
    press(host, "#new-party")
    # Random Easy boards are sometimes cleared by a tap or two.
    host.page.select_option("[name=level]", "medium")
    host.page.fill("[name=rounds]", "2")
    press(host, "#save-options")
    host.expect("#start").to_have_text("Start round 1 of 2")
    path = Party.objects.get().get_absolute_url()
    screen = visit(f"{path}screen/", via=site)
    screen.expect("#qr svg").to_be_visible()
    zoe, ming = (join(visit, site, path, nickname) for nickname in ("Zoë", "小明"))
    screen.expect("#standings .name").to_have_text(["Zoë", "小明"])

    press(host, "#start")
    for phone in (zoe, ming):
        wait_for_the_board(phone)
    assert zoe.tiles() == ming.tiles()
    zoe.expect("#board").to_be_focused()
    late = join(visit, site, path, "José")
    late.expect("#waiting").to_contain_text("You play from the next one.")
    tap(ming, [min(ming.game().minefield.mines)])
    row_of(screen, "小明").to_contain_text("♥")
    reveals = winning_tiles(zoe.game())
    tap(zoe, reveals[:3])
    before = zoe.tiles()
    zoe.page.reload()
    wait_for_the_board(zoe)
    assert zoe.tiles() == before
    tap(zoe, reveals[3:])
    row_of(screen, "Zoë").to_have_attribute("data-status", "won")
    for onlooker in (host, screen):
        onlooker.expect("[data-tile]").to_have_count(0)
    press(host, "#end-round")
    screen.expect("h1").to_have_text("Standings after round 1 of 2")
    screen.expect("#caption").to_have_text("How Zoë won round 1")
    screen.expect("#stage [data-tile='0'] >> nth=0").to_be_visible()
    zoe.expect("#own-place").to_contain_text("You are in place 1 of 3.")
    ming.expect("#own-place").to_contain_text("You are in place 2 of 3.")
    ming.expect("#own-place h2").to_be_focused()
    late.expect("#waiting").to_contain_text("Your board appears when the host starts.")
    for phone in (zoe, ming, late):
        phone.page.wait_for_load_state()
    host.expect("#start").to_be_visible()
    host.page.wait_for_load_state()

    site.kill()
    site.start()
    press(host, "#start")
    for phone in (zoe, ming, late):
        wait_for_the_board(phone)
    screen.expect("h1").to_have_text("Round 2 of 2")
    screen.expect("[data-tile]").to_have_count(0)
    for phone in (zoe, late):
        tap(phone, winning_tiles(phone.game())[:3])
    points = {"Zoë": points_of(zoe.game()), "José": points_of(late.game())}
    press(host, "#end-round")
    screen.expect("#podium [data-place='1']").to_contain_text("Zoë")
    zoe.expect("#own-place").to_contain_text("You won the party!")

    with host.page.expect_download() as download:
        press(host, "#download-csv")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    for part, column in ((".place", "Place"), (".name", "Nickname"), (".points", "Points")):
        screen.expect(f"#standings {part}").to_have_text([row[column] for row in rows])
    stored = {row["Nickname"]: row for row in rows}
    assert int(stored["Zoë"]["Points"]) == 150 + points["Zoë"]
    assert int(stored["José"]["Points"]) == points["José"]
    assert stored["José"]["Round 1: points"] == ""
    assert (stored["小明"]["Round 1: mines hit"], stored["小明"]["Round 2: points"]) == ("1", "0")
    assert "Traceback" not in site.log.read_text()
