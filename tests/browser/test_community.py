"""A host makes the site their own, and a newcomer finds it so."""

from tests.browser.tab import PHONE
from tests.cast import make_player

LOGO = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">
<rect width="20" height="10" rx="2" style="fill: teal"/></svg>"""
NAME = "Riverside Secondary School Puzzle Club"


def test_a_host_names_the_site_and_a_newcomer_reads_its_rules(visit, start_site):
    # Its own, since the shared one would keep the name for some seconds of the next test.
    site = start_site()
    root = make_player("root", is_staff=True, is_superuser=True)
    host = visit("/admin/", player=root, via=site)
    host.page.get_by_role("link", name="Name, pages and announcement").first.click()
    host.page.fill("#id_name", NAME)
    logo = {"name": "logo.svg", "mimeType": "image/svg+xml", "buffer": LOGO}
    host.page.set_input_files("#id_new_logo", logo)
    host.page.fill("#id_welcome", "We meet on **Fridays**.\n\nEveryone is welcome.")
    host.page.fill("#id_announcement", "The spring cup starts on Friday.")
    host.page.fill("#id_announcement_link", "/tournaments/")
    host.page.get_by_label("Efficiency").check()
    host.page.click(".add-row a")
    host.page.fill("#id_pages-0-title", "Rules")
    host.page.fill("#id_pages-0-text", "# Fair play\n\n- Play your own games.\n- Be kind.")
    host.page.click("[name=_save]")
    host.expect(".messagelist").to_contain_text("Your site is saved.")
    host.expect(".brand").to_have_text(NAME)

    newcomer = visit("/", via=site, **PHONE)
    newcomer.expect("h1").to_have_text(NAME)
    newcomer.expect("#welcome strong").to_have_text("Fridays")
    assert newcomer.page.locator(".brand img").evaluate("logo => logo.naturalWidth") > 0
    assert newcomer.accessibility_faults() == []
    assert not newcomer.scrolls_sideways()
    newcomer.page.click("#dismiss")
    newcomer.expect("#announcement").to_have_count(0)
    newcomer.page.click(".site-footer a")
    newcomer.expect("article h2").to_have_text("Fair play")
    newcomer.expect("#announcement").to_have_count(0)
    assert newcomer.accessibility_faults() == []
