import pytest
from django.template import Context, Template

from live import topics


def test_a_poll_gives_the_topics_that_exist_and_is_not_cached(client, notes):
    response = client.get("/live/", {"topic": ["note.a", "note.a", "note.missing", "nokind.a"]})
    assert response.json() == {"note.a": "<p>A</p>"}
    assert "no-store" in response["Cache-Control"]
    assert notes.reads == 2


@pytest.mark.parametrize("names", [["note.\0"], ["note.é"], ["note.a"] * (topics.MOST_TOPICS + 1)])
def test_a_bad_poll_is_refused_before_anything_is_read(client, notes, names):
    response = client.get("/live/", {"topic": names})
    assert (response.status_code, notes.reads) == (400, 0)
    assert "topic" in response.json()["error"]


def test_a_members_only_site_answers_no_poll_of_a_stranger(client, notes, settings):
    settings.SWEEPER_MEMBERS_ONLY, settings.SWEEPER_GUESTS = True, False
    assert client.get("/live/", {"topic": "note.a"}).status_code == 302
    settings.SWEEPER_GUESTS = True
    assert client.get("/live/", {"topic": "note.a"}).json() == {}
    assert notes.reads == 0


@pytest.mark.parametrize(
    ("arguments", "html"),
    [
        ("'note.a'", '<div data-live="note.a"><p>A</p></div>'),
        ("'note.b' poll_seconds=5", '<div data-live="note.b" data-poll-seconds="5"><p>B</p></div>'),
        ("odd", '<div data-live="note.&quot;&gt;"></div>'),
    ],
)
def test_a_region_starts_with_its_snapshot(notes, arguments, html):
    template = Template(f"{{% load live %}}{{% live_region {arguments} %}}")
    assert template.render(Context({"odd": 'note.">'})) == html
