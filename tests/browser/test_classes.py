import openpyxl

from accounts.models import Player
from tests.browser.tab import PHONE
from tests.browser.test_lessons import clear_by_logic
from tests.browser.test_party import press, wait_for_the_board
from tests.cast import make_player

GIVEN = ["Anna", "Ben", "Chloé", "Dmitri", "Eun-ji", "Farah", "Gabriel"]
FAMILY = ["Müller", "O’Neil", "García López", "Okafor"]
NAMES = [f"{family}, {given}" for family in FAMILY for given in GIVEN] + ["王小明", "Müller, Anna"]
REGISTER = "No.\tName\tForm\n\n" + "\n".join(f"{n}.\t{name}\t5b" for n, name in enumerate(NAMES, 1))


def slips_of(tab):
    tab.expect("[data-password]").to_have_count(30)
    read = "slips => slips.map(slip => [slip.dataset.username, slip.dataset.password])"
    return tab.page.eval_on_selector_all("[data-password]", read)


def expect_fit(tab):
    assert tab.accessibility_faults() == []
    assert not tab.scrolls_sideways()


def test_a_teachers_term(visit, site):
    teacher = visit("/groups/", make_player("tess", is_teacher=True))
    teacher.page.fill("#group-name", "5b")
    press(teacher, "#new-group")
    teacher.page.fill("#pupil-names", REGISTER)
    class_path = teacher.page.url.removeprefix(site.url)
    press(teacher, "#add-pupils")
    slips = slips_of(teacher)
    teacher.page.reload()
    assert slips_of(teacher) == slips
    assert len(dict(slips)) == 30
    expect_fit(teacher)

    press(teacher, "#to-class")
    press(teacher, "#class-table")
    press(teacher, "[name=lessons][value=numbers]")
    press(teacher, "#give-homework")
    teacher.expect("#homework-table [data-state=open]").to_have_count(30)

    username, password = slips[2]
    phone = visit("/", **PHONE)
    phone.page.fill("#sign-in [name=login]", username.lower())
    phone.page.fill("#sign-in [name=password]", password)
    phone.page.press("#sign-in [name=password]", "Enter")
    phone.expect("#homework").to_contain_text("Homework")
    expect_fit(phone)
    # Its first two boards would show nothing that the last does not.
    Player.objects.get(username=username).lessons.create(lesson="numbers", boards=2)
    press(phone, "#homework a")
    phone.page.wait_for_url("**/learn/numbers/")
    press(phone, "#new-game")
    phone.expect_status("playing")
    press(phone, "#get-hint")
    phone.expect("#board [data-mark=safe]").to_have_count(1)
    phone.look()
    clear_by_logic(phone)
    phone.expect("#next-lesson").to_be_visible()
    phone.go(class_path).expect("#homework [data-state]").to_have_text("Done")

    press(teacher.go(class_path), "#new-party")
    # Random Easy boards are sometimes cleared by the first tile.
    teacher.page.select_option("[name=level]", "medium")
    teacher.page.fill("[name=rounds]", "1")
    press(teacher, "#save-options")
    teacher.expect("#start").to_have_text("Start round 1 of 1")
    press(phone, "#party-banner a")
    press(phone, "#join")
    phone.expect("#waiting").to_contain_text(username)
    press(teacher, "#start")
    wait_for_the_board(phone)
    phone.win()
    phone.expect("#own-place").to_contain_text("You won the party!")

    teacher.go(class_path).expect("#league li >> nth=0").to_contain_text(username)
    press(teacher, "#class-table")
    teacher.expect("#homework-table [data-state=done]").to_have_count(1)
    expect_fit(teacher)
    with teacher.page.expect_download() as download:
        press(teacher, "#download")
    with download.value.path().open("rb") as file:
        headings, *rows = openpyxl.load_workbook(file).active.values
    assert [row[1] for row in rows] == [name for name, _password in slips]
    assert rows[2][:5] == ("Chloé Müller", username, "Done", 150, 150)
    assert rows[3][2:5] == ("To do", None, 0)
    assert [
        cell for heading, cell in zip(headings, rows[2], strict=True) if "hints" in heading
    ] == [1]

    teacher.go("/pupils/").page.check(".tick-all input")
    teacher.expect("[name=pupil]:checked").to_have_count(30)
    expect_fit(teacher)
    assert password not in site.log.read_text()
