import pytest

from contests import limits
from contests.league import banner, parties
from contests.parties import hosting
from contests.parties.models import Party
from contests.tests import partying
from leaderboard.groups import members
from leaderboard.groups.tests.grouping import make_group
from live import topics
from tests.cast import make_guest, make_player, make_pupil, sign_in


@pytest.fixture
def group(ada, bea):
    return make_group(ada, bea, name="<Chess>")


def banner_of(player):
    return topics.snapshot(banner.topic(player.pk))


def test_an_owner_starts_one_party_however_often_they_tap(group, ada, client_of):
    answers = [client_of(ada).post(f"{group.get_absolute_url()}parties/new/") for _ in range(2)]
    assert {answer.url for answer in answers} == {Party.objects.get(group=group).get_absolute_url()}


def test_a_member_joins_from_the_groups_page_and_finds_the_results_there(
    group, ada, bea, clock, client_of
):
    party, client = parties.start(group, ada, clock.now), client_of(bea)
    assert "data-joins-party" in client.get(group.get_absolute_url()).text
    client.post(party.get_absolute_url())
    assert "Go to the party" in client.get(f"{group.get_absolute_url()}parties/").text
    hosting.start_round(party)
    assert "Go to the board" in client.get("/play/").text
    clock.advance(limits.RACE_TIME["easy"], minutes=1)
    hosting.finish(party, clock.now)
    page = client.get(group.get_absolute_url()).text
    assert "Go to the party" not in page
    assert party.get_absolute_url() in page.partition('id="group-parties"')[2]


def test_the_banner_reaches_the_other_members_at_once(
    group, ada, bea, cyd, clock, pushes, client_of
):
    sent = pushes(lambda: parties.start(group, ada, clock.now))
    assert "&lt;Chess&gt;" in sent[banner.topic(bea.pk)]
    assert banner_of(ada) == banner_of(cyd) == ""
    assert 'id="to-party"' in client_of(bea).get("/play/").text
    assert 'id="party-banner"' not in client_of(cyd).get("/play/").text
    assert topics.snapshot(f"{banner.KIND}.{bea.pk}") is None


def test_a_member_who_stayed_on_the_last_partys_page_is_called_to_the_next(
    group, ada, bea, clock, client_of
):
    first, client = parties.start(group, ada, clock.now), client_of(bea)
    assert 'id="to-party"' not in client.get(first.get_absolute_url()).text
    partying.join(first, "", bea)
    hosting.start_round(first)
    hosting.end_round(first, clock.now)
    second = parties.start(group, ada, clock.now)
    assert second.get_absolute_url() in client.get(first.get_absolute_url()).text


@pytest.mark.parametrize("event", ["joins", "leaves", "locked", "started", "left lying"])
def test_the_banner_goes_when_it_has_nothing_to_offer(group, ada, bea, clock, event):
    party = parties.start(group, ada, clock.now)
    {
        "joins": lambda: partying.join(party, "", bea),
        "leaves": lambda: members.remove(group, bea),
        "locked": lambda: hosting.set_locked(party, True, clock.now),
        "started": lambda: hosting.start_round(party, options=hosting.Options(host_plays=True)),
        "left lying": lambda: clock.advance(limits.PARTY_CALLS_FOR),
    }[event]()
    assert banner_of(bea) == ""


@pytest.mark.parametrize("members_only", [False, True])
def test_only_members_see_the_pages_and_only_owners_start_a_party(
    group, ada, bea, cyd, client_of, settings, members_only
):
    settings.SWEEPER_MEMBERS_ONLY = members_only
    pia, banned = make_pupil("pia", ada), make_player("ben", status="banned")
    members.add(group, [pia, banned])
    guest = client_of(None)
    sign_in(guest, make_guest())

    def statuses(client):
        address = group.get_absolute_url()
        pages = [client.get(address + page) for page in ("league/", "parties/")]
        return [each.status_code for each in (*pages, client.post(f"{address}parties/new/"))]

    for client in (client_of(None), guest, client_of(banned)):
        assert statuses(client) == [302] * 3
    for stranger in (cyd, make_pupil("pim", cyd)):
        assert statuses(client_of(stranger)) == [404] * 3
    for member in (bea, pia):
        assert statuses(client_of(member)) == [200, 200, 404]
    assert not Party.objects.exists()
