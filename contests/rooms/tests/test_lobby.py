import re

import pytest

from contests.rooms import lobby, members, standings, topics
from contests.tests.partying import party_of, press
from contests.tests.playing import lobby_of, member_id, names_in, notices_of, race_of
from live.topics import snapshot


def sent_by(html, button):
    """The field that a button adds to the host's form."""
    found = re.search(rf'id="{button}"[^>]* form="remove" name="(\w+)"\s+value="(\d+)"', html)
    return {found[1]: found[2]}


def test_the_lobby_serves_a_room_that_adds_nothing_of_its_own(ada, bea, cyd, clock):
    room = lobby_of(ada, bea, cyd)
    members.set_removed(members.of(room, cyd), True, clock.now)
    html = lobby.render(members.listed(room, with_removed=True), ada.pk)
    assert (names_in(html), "2 of 40" in html) == (["ada", "bea"], True)
    buttons = re.findall(r'<button id="([^"]+)"', html)
    assert buttons == [f"remove-{member_id(bea)}", f"undo-{member_id(cyd)}"]


def test_the_standings_serve_a_room_that_adds_nothing_of_its_own(ada, bea):
    played = race_of(ada, bea)[0].rounds.get()
    assert names_in(standings.render(played, standings.of(played))) == ["ada", "bea"]


@pytest.mark.parametrize("kind", ["race", "party"])
def test_remove_and_undo_work_alike_in_every_kind_of_room(ada, bea, ada_client, kind):
    room, player = (lobby_of(ada, bea), bea) if kind == "race" else party_of(ada, "Mia")
    page = ada_client.get(room.get_absolute_url())
    assert f'id="remove" method="post" action="{room.get_absolute_url()}remove/"' in page.text
    for button, is_removed in (("remove", True), ("undo", False)):
        fields = sent_by(page.text, f"{button}-{member_id(player)}")
        page = press(ada_client, room, "remove", **fields)
        assert (notices_of(page), members.of(room, player).is_removed) == ("", is_removed)


def test_a_host_cannot_remove_a_member_of_another_race(ada, bea, cyd, ada_client):
    other = lobby_of(bea, cyd)
    page = press(ada_client, lobby_of(ada), "remove", member=member_id(cyd))
    assert "not one of the others" in notices_of(page)
    assert not members.of(other, cyd).is_removed


def test_a_partys_phones_are_sent_nothing_but_the_nicknames(ada):
    party, mia = party_of(ada, "Mia")
    html = snapshot(topics.signed(topics.PARTY, party.code))
    row = f'<li data-player="{mia.pk}"> <bdi translate="no" class="name">Mia</bdi> </li>'
    assert re.findall("<li.*?</li>", html) == [row]
