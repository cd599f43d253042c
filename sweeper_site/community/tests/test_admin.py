from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from sweeper_site.community import logos, shown
from sweeper_site.community.models import MOST_PAGES, Community, Page
from sweeper_site.community.tests.owning import ADMIN, opened_form, own, png
from tests.cast import make_player

FORM = f"{ADMIN}1/change/"
RULES = {"title": "House rules", "text": "Be kind."}


@pytest.fixture
def send(client, db, django_capture_on_commit_callbacks):
    client.force_login(make_player("root", is_staff=True, is_superuser=True))

    def post(data):
        with django_capture_on_commit_callbacks(execute=True):
            return client.post(FORM, data)

    return post


@pytest.fixture
def save(client, send):
    return lambda **fields: send(opened_form(client, **fields))


def test_one_save_changes_the_site_at_once(client, save):
    logo = SimpleUploadedFile("logo.png", png(8, 8))
    response = save(name=" Chess\u00a0 Club\u200b", new_logo=logo, pages=[RULES])
    assert response.url == FORM
    assert "| Chess Club</title>" in client.get(FORM).text
    assert "Be kind." in client.get("/pages/house-rules/").text
    assert client.get("/logo").content == png(8, 8)


def test_a_moderator_with_every_permission_cannot_open_it(client, db):
    own(name="Club")
    moderator = make_player("mo", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    moderator.user_permissions.set(Permission.objects.all())
    client.force_login(moderator)
    assert ADMIN not in client.get("/admin/").text
    answers = client.get(ADMIN), client.get(FORM), client.post(FORM, {"name": "Mine"})
    assert [answer.status_code for answer in answers] == [403] * 3


def test_a_stale_form_or_a_double_tap_changes_nothing(client, send):
    data = opened_form(client, name="First", pages=[RULES])
    send(data)
    refused = send(data | {"name": "Second"})
    assert "saved after you opened this form" in refused.text
    assert 'value="Second"' in refused.text
    assert (Community.objects.get().name, Page.objects.count()) == ("First", 1)


def test_the_logo_stays_until_it_is_removed(save):
    own(logo=png(8, 8))
    save(name="Club")
    assert shown.get().logo.content == png(8, 8)
    save(remove_logo="on")
    assert shown.get().logo_url.endswith("logo.svg")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<html><body>Hello</body></html>", "not a whole PNG"),
        (png(8, 8)[:40], "not a whole PNG"),
        (b'<?xml version="1.0" encoding="unknown"?><svg/>', "not a whole PNG"),
        (png(8, 8) + bytes(logos.MOST_BYTES), "at most 512 KiB"),
    ],
    ids=["html", "cut", "encoding", "large"],
)
def test_a_file_that_is_no_logo_is_refused(save, content, message):
    assert message in save(new_logo=SimpleUploadedFile("logo.png", content)).text
    assert not Community.objects.get().logo


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("example.org/news", "https://example.org/news"),
        (" “https://example.org/?a=1” ", "https://example.org/?a=1"),
        ("http://intranet/news", "http://intranet/news"),
        ("/tournaments/", "/tournaments/"),
        ("mailto:club@example.org", "mailto:club@example.org"),
        ("javascript:alert(1)", ""),
        ("javascript://example.org/", ""),
        ("see the board", ""),
    ],
)
def test_a_link_is_a_web_address_or_is_refused(save, typed, stored):
    response = save(announcement="News", announcement_link=typed)
    assert Community.objects.get().announcement_link == stored
    assert stored or "Give an address such as" in response.text


def test_a_past_day_is_refused_only_for_a_new_announcement(save):
    past = timezone.localdate() - timedelta(days=1)
    assert "That day is over" in save(announcement="News", announcement_ends=past).text
    own(announcement="News", announcement_ends=past)
    assert save(name="Club", announcement="News", announcement_ends=past).status_code == 302


@pytest.mark.parametrize(
    ("page", "slug"),
    [({"title": "隐私"}, "隐私"), ({"slug": "/pages/Our Rules/"}, "our-rules")],
)
def test_a_page_takes_its_address_from_what_was_typed(client, save, page, slug):
    save(pages=[RULES | page])
    assert "Be kind." in client.get(f"/pages/{slug}/").text


@pytest.mark.parametrize(
    ("pages", "message"),
    [
        ([RULES, RULES], "duplicate"),
        ([RULES | {"title": "?!"}], "needs a letter or a digit"),
        ([RULES | {"slug": str(each)} for each in range(MOST_PAGES + 1)], "at most 10"),
    ],
)
def test_pages_that_cannot_be_stored_are_refused(save, pages, message):
    assert message in save(pages=pages).text
    assert not Page.objects.exists()


def test_a_deleted_page_is_gone(client, save):
    own(pages={"Rules": "Be kind."})
    page = {"id": Page.objects.get().pk, "DELETE": "on"}
    save(pages=[page], **{"pages-INITIAL_FORMS": 1})
    assert client.get("/pages/rules/").status_code == 404
