"""The name, the logo and the pages, wherever they appear."""

import json
from email.utils import parseaddr

import pytest
from django.core.mail.message import sanitize_address
from django.db import OperationalError, connection
from django.template.loader import render_to_string
from django.urls import reverse

from games.tests.playing import won_game
from sweeper_site.community import markdown, shown
from sweeper_site.community.tests.owning import ADMIN, opened_form, own, png, store
from tests.cast import make_player, sign_in

pytestmark = pytest.mark.django_db

NAME, ESCAPED = "Tom & Ann's, <5b>", "Tom &amp; Ann&#x27;s, &lt;5b&gt;"


def wait(monkeypatch):
    later = shown.monotonic() + shown.SECONDS_BETWEEN_CHECKS
    monkeypatch.setattr(shown, "monotonic", lambda: later)


def test_a_site_with_no_setting_has_nothing_more(client):
    text = client.get("/").text
    assert "· Sweeper</title>" in text
    assert [part for part in ("<footer", "announcement", "own-pages") if part in text] == []


def test_the_name_is_in_titles_previews_and_the_installed_app(client, ada):
    own(name=NAME)
    text = client.get(f"/games/{won_game(ada).public_id}/").text
    assert f"· {ESCAPED}</title>" in text
    assert f'"og:site_name" content="{ESCAPED}"' in text
    assert "Sweeper" not in text
    assert json.loads(client.get("/manifest.webmanifest").content)["name"] == NAME


def test_the_name_is_in_mail(client, ada, mailoutbox):
    own(name=NAME)
    client.post(reverse("account_reset_password"), {"email": ada.email})
    (mail,) = mailoutbox
    assert mail.subject.startswith(f"[{NAME}] ")
    assert mail.body.startswith(f"Hello from {NAME}!")
    assert parseaddr(mail.from_email) == (NAME, "sweeper@localhost")
    assert NAME in render_to_string("leaderboard/moderation/email/renamed_subject.txt")


@pytest.mark.parametrize("name", ["=?utf-8?q?a=0Ab?=", 'Schüler, "7b" <x@y.z>', "扫" * 40])
def test_no_name_breaks_the_sender_of_mail(client, ada, mailoutbox, name):
    sign_in(client, make_player("root", is_staff=True, is_superuser=True))
    assert client.post(f"{ADMIN}1/change/", opened_form(client, name=name)).status_code == 302
    shown.refresh()
    client.post(reverse("account_reset_password"), {"email": ada.email})
    assert sanitize_address(mailoutbox[0].from_email, "utf-8").endswith("<sweeper@localhost>")


@pytest.mark.parametrize(
    ("size", "is_icon"), [((192, 192), True), ((64, 64), False), ((400, 200), False)]
)
def test_a_large_square_png_is_the_apps_icon(client, size, is_icon):
    own(logo=png(*size))
    icon = json.loads(client.get("/manifest.webmanifest").content)["icons"][0]
    assert (icon["src"] == shown.get().logo_url) == is_icon


def test_only_the_logos_current_address_is_cached(client):
    own(logo=png(8, 8))
    first = shown.get().logo_url
    assert "immutable" in client.get(first)["Cache-Control"]
    own(logo=png(9, 9))
    assert "no-store" in client.get(first)["Cache-Control"]


def test_an_svg_is_served_so_that_it_runs_no_script(client):
    own(logo=b'<svg xmlns="http://www.w3.org/2000/svg"><script>document.title = 1</script></svg>')
    response = client.get("/logo")
    assert response["Content-Type"] == "image/svg+xml"
    assert {"default-src 'none'", "sandbox"} < set(response["Content-Security-Policy"].split("; "))
    assert response["Content-Disposition"].startswith("attachment")


def test_outsiders_read_the_welcome_and_the_pages_of_a_members_only_site(client, settings):
    settings.SWEEPER_MEMBERS_ONLY = True
    own(welcome="Hello, *5b*", pages={"Rules": "Be **kind**.", "Values": "Care."})
    landing = client.get("/").text
    assert "Hello, <em>5b</em>" in landing
    for place in ('id="own-pages"', "<footer"):
        assert 'href="/pages/rules/"' in landing.partition(place)[2].partition("</form>")[0]
    assert "Be <strong>kind</strong>." in client.get("/pages/Rules/").text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<b>x</b>", "<p>&lt;b&gt;x&lt;/b&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("# Rules", "<h2>Rules</h2>"),
        ("1 High Street\r\nLeeds", "1 High Street<br />\nLeeds"),
        ("|a|\n|-:|\n|1|", '<td data-align="right">1</td>'),
    ],
)
def test_markdown(text, html):
    assert html in markdown.to_html(text)


def test_a_visit_costs_no_query_and_no_rendering(client, monkeypatch, django_assert_num_queries):
    own(name="Club", announcement="News", pages={"Rules": "Be kind."})
    monkeypatch.delattr(markdown, "to_html")
    wait(monkeypatch)
    for queries in (1, 0):
        with django_assert_num_queries(queries):
            assert "Be kind." in client.get("/pages/rules/").text


def test_another_process_s_change_arrives_within_seconds(client, monkeypatch):
    own(name="Old")
    store(name="New")
    assert "· Old</title>" in client.get("/").text
    wait(monkeypatch)
    assert "· New</title>" in client.get("/").text


def test_the_pages_outlast_the_database(client, monkeypatch):
    def fail(*args):
        raise OperationalError

    own(name="Club", announcement="News", pages={"Rules": "Be kind."})
    wait(monkeypatch)
    with connection.execute_wrapper(fail):
        assert "Be kind." in client.get("/pages/rules/").text
        assert "· Club</title>" in render_to_string("500.html")
