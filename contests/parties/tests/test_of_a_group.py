import pytest
from django.utils import timezone

from contests import limits
from contests.parties import hosting, managing, returning
from contests.parties.models import Party, PartyPhase
from contests.races import lobbies
from contests.rooms import members, topics
from contests.tests import partying
from games.models import Game
from games.refusals import Refusal
from leaderboard.groups import members as group_members
from leaderboard.groups.models import Membership
from leaderboard.groups.tests.grouping import make_group
from leaderboard.tests.reading import text_of
from tests.cast import make_guest, make_player, make_pupil, sign_in

PAGES = ("", "screen/", "results.xlsx", "results.csv", "return/", "host/")


@pytest.fixture
def group(ada, bea, cyd):
    return make_group(ada, bea, cyd)


@pytest.fixture
def party(group, ada, bea):
    party = hosting.create(ada, hosting.Options("medium", round_count=2), timezone.now(), group)
    partying.join(party, "", bea)
    return party


def play_round(party, clock):
    hosting.start_round(party)
    clock.advance(limits.COUNTDOWN)
    hosting.end_round(party, clock.now)


def test_a_member_joins_under_their_own_name_which_the_host_cannot_change(party, cyd, client_of):
    client, address = client_of(cyd), party.get_absolute_url()
    assert 'id="nickname"' not in client.get(address).text
    for _ in range(2):
        page = client.post(address, {"nickname": "Another"}, follow=True)
    assert 'data-nickname="cyd"' in page.text
    with pytest.raises(Refusal, match="own names"):
        managing.rename(party, members.of(party, cyd).pk, "Another", timezone.now())
    for is_removed in (True, False):
        managing.set_removed(party, members.of(party, cyd).pk, is_removed, timezone.now())
    assert list(map(str, members.listed(party))) == ["bea", "cyd"]


@pytest.mark.parametrize("members_only", [False, True])
def test_nobody_else_gets_a_page_of_it(party, group, bea, client_of, settings, members_only):
    settings.SWEEPER_MEMBERS_ONLY, settings.SWEEPER_GUESTS = members_only, True
    guest = client_of(None)
    sign_in(guest, make_guest())
    group_members.remove(group, bea)
    others = (bea, make_player("dan"), make_pupil("pia", make_player("tom")))
    for address in (party.get_absolute_url() + page for page in PAGES):
        for player in others:
            assert client_of(player).get(address).status_code == 404
        for client in (client_of(None), guest):
            assert client.get(address).url == f"/?next={address}"
    for client in (guest, *map(client_of, others)):
        client.post(party.get_absolute_url(), {"nickname": "Intruder"})
    assert party.members.count() == 1
    assert party.code not in client_of(bea).get("/party/").text
    with pytest.raises(Refusal, match="Only the members"):
        partying.join(party, "Dan", others[1])


@pytest.mark.parametrize("kind", [topics.PARTY, topics.PARTY_MEMBERS, topics.PARTY_SCREEN])
def test_its_topics_give_nothing_to_a_stranger_or_to_one_who_has_left(
    party, group, bea, client_of, kind
):
    def gets_it(player):
        return bool(
            client_of(player).get("/live/", {"topic": topics.signed(kind, party.code)}).json()
        )

    assert gets_it(bea)
    group_members.remove(group, bea)
    assert not any(map(gets_it, (None, bea, make_player("dan"))))


def test_a_pupil_enters_no_room_but_those_of_their_groups(party, group, ada):
    pia = make_pupil("pia", ada)
    group_members.add(group, [pia])
    partying.join(party, "", pia)
    open_party, race = partying.party_of(ada)[0], lobbies.create(ada, "easy", timezone.now())
    for entering in (
        lambda: partying.join(open_party, "Pia", pia),
        lambda: members.add(race, pia, timezone.now()),
        lambda: partying.party_of(pia),
        lambda: returning.take_back(open_party, "", pia, timezone.now()),
    ):
        with pytest.raises(Refusal, match="only inside its groups"):
            entering()


def test_the_results_list_who_was_absent_but_not_who_came_later(
    party, group, ada, cyd, clock, client_of
):
    address = party.get_absolute_url()
    assert "Not here yet cyd" in text_of(client_of(ada).get(address))
    play_round(party, clock)
    hosting.finish(party, clock.now)
    clock.advance(days=1)
    Membership.objects.create(group=group, player=make_player("dan"), joined_at=clock.now)
    assert members.absent(party) == ["cyd"]
    assert "bea +0 0 points Absent cyd" in text_of(client_of(cyd).get(address))
    rows = client_of(ada).get(f"{address}results.csv").text.splitlines()[1:]
    assert [row.split(",")[:2] for row in rows] == [["1", "bea"], ["Absent", "cyd"]]


def test_every_owner_downloads_the_results(party, group, cyd, client_of):
    address = f"{party.get_absolute_url()}results.xlsx"
    assert client_of(cyd).get(address).status_code == 403
    group.memberships.filter(player=cyd).update(is_owner=True)
    assert client_of(cyd).get(address).status_code == 200


def test_who_leaves_the_group_keeps_their_rounds_and_gets_no_more(party, group, bea, cyd, clock):
    partying.join(party, "", cyd)
    play_round(party, clock)
    group_members.remove(group, cyd)
    hosting.start_round(party)
    assert (bea.games.count(), cyd.games.count()) == (2, 1)
    assert len(partying.table_of(party)) == 2


def test_it_ends_when_its_host_leaves_the_group(party, group, ada):
    group.memberships.filter(player=ada).delete()
    assert partying.state_of(party).phase is PartyPhase.FINISHED


def test_it_goes_with_its_group_and_leaves_no_game_running(party, group, bea):
    hosting.start_round(party)
    group.delete()
    assert not Party.objects.exists()
    assert Game.objects.get(player=bea).is_finished
