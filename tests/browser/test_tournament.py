import csv
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from contests.tournaments.models import Tournament
from contests.tournaments.tests.holding import make_moderator
from games.tests.playing import winning_tiles
from tests.browser.tab import PHONE
from tests.browser.test_party import press, wait_for_the_board
from tests.cast import make_player

DAY = timedelta(days=1)


def start_next_round(within=timedelta(0)):
    """In place of waiting for its time."""
    at = timezone.now() + within
    Tournament.objects.filter(week=0).update(next_round_at=at, due_at=at)


def test_from_the_announcement_to_the_trophy_across_a_kill(visit, start_site):
    site = start_site(SWEEPER_FAIR_PLAY="0")
    mo = visit("/tournaments/", make_moderator(), via=site, timezone_id="Asia/Tokyo")
    mo.expect("[name=time_zone]").to_have_value("Asia/Tokyo")
    day = (timezone.now() + 3 * DAY).date()
    for name, value in {"title": "Winter Cup", "day": day, "time": "19:00", "rounds": 2}.items():
        mo.page.fill(f"[name={name}]", str(value))
    mo.page.check("[name=weekly]")
    assert mo.accessibility_faults() == []
    press(mo, "#new-tournament")
    mo.expect("#starts-at").to_contain_text("7:00")
    cup = Tournament.objects.get()
    assert f"{cup.starts_at.astimezone(ZoneInfo('Asia/Tokyo')):%F %R}" == f"{day} 19:00"
    path = cup.get_absolute_url()

    # Lima is 14 hours behind Tokyo all year.
    visitor = visit("/", via=site, timezone_id="America/Lima")
    visitor.expect("#next-tournament").to_contain_text("5:00")
    visitor.expect("#next-tournament [role=timer]").to_contain_text("days")
    ada, bea = visit(path, make_player("ada"), via=site), visit(path, make_player("bea"), via=site)
    for tab in (ada, bea):
        press(tab, "#join")
        tab.expect("#waiting").to_contain_text("You have joined")
    mo.expect("#standings .name").to_have_text(["ada", "bea"])
    assert ada.accessibility_faults() == []
    screen = visit(f"{path}screen/", via=site)
    bea.go("/leaderboard/")

    start_next_round()
    press(bea, "#to-race")
    for tab in (ada, bea):
        wait_for_the_board(tab)
    assert ada.tiles() == bea.tiles()
    cyd = visit(path, make_player("cyd"), via=site, **PHONE)
    press(cyd, "#join")
    cyd.expect("#waiting").to_contain_text("You play from the next one.")
    assert not cyd.scrolls_sideways()
    ada.win()
    bea.win()
    # The break is held open, however long this machine takes for the rest.
    ada.wait_until(lambda: cup.rounds.filter(is_over=True).exists())
    start_next_round(within=DAY)
    screen.expect("h1").to_have_text("Standings after round 1 of 2")
    ada.expect("#own-place").to_contain_text("You are in place 1 of 3.")
    bea.expect("#own-place").to_contain_text("You are in place 2 of 3.")

    site.kill()
    site.start()
    start_next_round()
    for tab in (ada, bea, cyd):
        wait_for_the_board(tab)
    ada.win()
    bea.win()
    for tile in winning_tiles(cyd.game()):
        cyd.page.touchscreen.tap(*cyd.centre(tile))
    ada.expect("#own-place").to_contain_text("You won the tournament!")
    ada.expect("#standings .rating-change").to_have_count(3)
    ada.expect("#season-table .name").to_have_text(["ada", "bea", "cyd"])
    assert ada.accessibility_faults() == []
    screen.expect("#podium [data-place='1']").to_contain_text("ada")
    visitor.expect("#feed [data-kind=tournament]").to_contain_text("ada")
    visitor.go("/players/ada/").expect("#past-tournaments [data-trophy]").to_be_visible()

    mo.expect("#season-table").to_be_visible()
    with mo.page.expect_download() as download:
        press(mo, "#download-csv")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    points = [(row["Player"], row["Points"]) for row in rows]
    assert points == [("ada", "300"), ("bea", "288"), ("cyd", "140")]
    assert Tournament.objects.coming().get().starts_at == cup.starts_at + 7 * DAY
    assert "Traceback" not in site.log.read_text()
