"""Pupils do all that the site lets them, and then strangers crawl it for their names."""

import html
import re
from collections import Counter, deque
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone

from accounts import changes, merging
from contests import ticker
from contests.parties import hosting, joining
from contests.rooms import rounds
from contests.rooms.models import Room
from contests.tests.playing import committing, daily_game, win
from games.tests import playing
from leaderboard.classes.tests.teaching import client_of, paste, slips_on
from leaderboard.feed.playing import count_playing
from leaderboard.groups.tests.grouping import make_group
from sweeper_site.tests.access_rules import example_arguments
from sweeper_site.tests.test_access import ROUTES, address
from tests.cast import make_guest, make_player, make_pupil, sign_in

A_PUPILS_NAME = re.compile("zebedee|okafor|quillon|varga", re.IGNORECASE)
LINK = re.compile(r'\b(?:href|action|hx-get|data-address)="([^"]*)"|"(/games/[^"]*)"')
TOPIC = re.compile('data-live="([^"]+)"')
# Rankings lead on to one another without end.
MOST_PAGES_OF_A_ROUTE = 8


@pytest.fixture
def teacher(db):
    return make_player("tess", is_teacher=True)


@pytest.fixture
def school(teacher, ada, bea, settings, monkeypatch):
    """Two pupils who lead everything, in a class with bea. ada is a stranger."""
    settings.SWEEPER_FAIR_PLAY = False
    group = make_group(teacher, bea)
    made = slips_on(paste(client_of(teacher), group, "Okafor, Zebedee\nVarga, Quillon"))
    zebedee, quillon = (slip.pupil for slip in made)
    for player, time_ms in ((zebedee, 20_000), (bea, 70_000)):
        win(daily_game(player), time_ms)
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    with committing():
        ticker.tick(tomorrow)

    examples = example_arguments(playing.won_game(ada, 50_000))
    wins = [playing.won_game(each, 9_000, seed=2) for each in (zebedee, quillon)]
    party = hosting.create(teacher, hosting.Options(), tomorrow, group)
    for player in (zebedee, bea):
        joining.join(party, player, "", tomorrow)
    hosting.start_round(party)
    in_party = win(rounds.game_of(party, zebedee.pk))
    win(rounds.game_of(party, bea.pk), 90_000)
    games = [*wins, in_party, win(daily_game(zebedee)), playing.lost_game(zebedee)]

    classmate = client_of(bea)
    started = classmate.post(reverse("challenges:start", args=[wins[0].public_id]))
    games.append(win(bea.games.get(public_id=started.url.partition("=")[2])))
    changes.ban(quillon)
    press_every_button(zebedee, zebedee.username, examples)
    assert not Room.objects.filter(group=None, members__player=zebedee).exists()
    # What a guest did on the school's computer before the pupil signed in.
    press_every_button(guest := make_guest(), "Gus", examples)
    merging.promise(guest, zebedee)
    merging.merge_promised(zebedee)
    assert Room.objects.filter(group=None, members__player=zebedee).exists()
    games.append(playing.started_game(zebedee, "medium"))
    outside = Room.objects.filter(group=None, members__player=zebedee)
    codes = [group.code, party.code, *(room.code for room in outside)]
    return SimpleNamespace(pupils=[zebedee, quillon], games=games, codes=codes, examples=examples)


def press_every_button(player, name, examples):
    """On ada's races, parties and groups, and those that would make one."""
    client = sign_in(Client(), player)
    fields = {"nickname": name, "name": name, "level": "easy", "public": "on", "on": "on"}
    for route in sorted(ROUTES.keys() - {"account_logout", "forget_guest", "games:steps"}):
        client.post(address(route, examples), fields)


def guesses(school):
    """Each route with ada's things in its address, and with each of the pupils'."""
    theirs = {
        "public_id": [game.public_id for game in school.games],
        "name": [pupil.username for pupil in school.pupils],
        "player_id": [pupil.pk for pupil in school.pupils],
        "code": school.codes,
        "named_day": [timezone.now().date() - timedelta(days=1)],
    }
    for route, captured in ROUTES.items():
        yield address(route, school.examples)
        for name in theirs.keys() & set(captured):
            for value in theirs[name]:
                known = {name: value, f"{route.partition(':')[0]}:{name}": value}
                yield address(route, school.examples | known)
    yield from (f"/leaderboard/?level=easy&name={start}" for start in ("z", "zeb", "qui"))
    yield from (f"/leaderboard/?level=easy&player={pk}" for pk in theirs["player_id"])
    yield reverse("challenges:pace", query={"pace": "record", "level": "easy", "mode": "classic"})


def crawl(viewer, first_paths):
    """What each address answered, following every link and reading every live topic."""
    client, pages, counts = Client(), {}, Counter()
    if viewer:
        sign_in(client, viewer)
    waiting = deque(first_paths)
    met = set(waiting)
    while waiting:
        response = client.get(path := waiting.popleft())
        body = "" if response.streaming else response.content.decode(errors="replace")
        pages[path] = text = f"{response.get('Location', '')} {body}"
        links = [html.unescape("".join(each)) for each in LINK.findall(text)]
        links += [response.get("Location", "")]
        for link in (urljoin(path, each).partition("#")[0] for each in links):
            route = route_of(link)
            if route and link not in met and counts[route] < MOST_PAGES_OF_A_ROUTE:
                counts[route] += 1
                waiting.append(link)
                met.add(link)
        polls = {f"{reverse('live:poll')}?{urlencode({'topic': t})}" for t in TOPIC.findall(text)}
        waiting += polls - met
        met |= polls
    return pages


def route_of(link):
    try:
        return resolve(urlsplit(link).path).view_name
    except Resolver404:
        return None


def naming_a_pupil(pages):
    """A page may repeat a name that is in its own address, as one for no such player does."""
    return [
        path
        for path, text in pages.items()
        if not A_PUPILS_NAME.search(path) and A_PUPILS_NAME.search(text)
    ]


def test_a_stranger_who_crawls_the_site_finds_no_pupil(school, ada, bea):
    first = list(dict.fromkeys(guesses(school)))
    # The crawl does find a name where there is one. A classmate also knows the class's topics.
    of_the_class = [path for path in first if any(code in path for code in school.codes[:2])]
    inside = crawl(bea, of_the_class)
    assert len(naming_a_pupil(inside)) > 10
    first += [path for path in inside if route_of(path) == "live:poll"]

    for stranger in (None, ada):
        pages = crawl(stranger, first)
        assert any("ada" in text for path, text in pages.items() if route_of(path) == "live:poll")
        assert naming_a_pupil(pages) == []


@pytest.mark.parametrize("is_banned", [False, True])
def test_a_pupils_name_is_answered_as_nobodys_is(teacher, ada_client, ada, is_banned):
    playing.won_game(pupil := make_pupil("pia482", teacher))
    if is_banned:
        changes.ban(pupil)
    examples = example_arguments(playing.won_game(ada))

    def answers(name):
        named = [address(r, examples | {"name": name}) for r in ROUTES if "name" in ROUTES[r]]
        asked = [f"/accounts/name-check/?username={name}", f"/leaderboard/find/?name={name}"]
        for response in map(ada_client.get, named + asked):
            text = re.sub('csrfmiddlewaretoken" value="\\w+', "", response.text)
            yield response.status_code, text.replace(name, "NAME")

    assert list(answers("pia482")) == list(answers("pia483"))


def test_a_classmate_sees_a_pupils_win_and_its_ranks_in_the_class(teacher, ada, bea):
    group = make_group(teacher, bea, pupil := make_pupil("pia482", teacher), name="5b")
    playing.won_game(ada, 9_000)
    game = playing.won_game(pupil, 20_000)
    routes = ("replays:replay", "challenges:challenge", "moderation:report")
    paths = [*(reverse(r, args=[game.public_id]) for r in routes), pupil.get_absolute_url()]
    for client in map(client_of, (pupil, bea, teacher)):
        assert [client.get(path).status_code for path in paths] == [200] * len(paths)
        result = client.get(reverse("leaderboard:result", args=[game.public_id])).text
        best_rank = result.partition('id="best-rank"')[2].partition("</p>")[0]
        assert all(each in best_rank for each in ('data-medal="1"', "5b", group.code))
    pace = {"pace": "best", "level": "easy", "mode": "classic"}
    assert game.public_id in client_of(pupil).get(reverse("challenges:pace"), pace).text
    assert count_playing(game.finished_at) == 1


def test_a_moderator_can_decide_on_a_pupils_held_win(teacher):
    held = playing.won_game(make_pupil("pia482", teacher), 200)
    moderator = make_player("mo", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    client = client_of(moderator)
    assert "pia482" in client.get(reverse("moderation:queue")).text
    assert client.get(reverse("replays:moves", args=[held.public_id])).status_code == 200
    assert client.get("/players/pia482/").status_code == 404
