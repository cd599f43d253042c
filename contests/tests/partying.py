"""Parties on real boards, played through their pages."""

from django.test import Client
from django.utils import timezone

from contests.parties import hosting, joining, standings, state
from contests.parties.models import Party
from contests.rooms import rounds
from games import engine
from tests.cast import make_guest


def party_of(host, *nicknames, **options):
    """A party in its lobby, and a guest for each nickname."""
    party = hosting.create(host, hosting.Options(**{"level": "medium"} | options), timezone.now())
    return party, *(join(party, nickname) for nickname in nicknames)


def join(party, nickname, player=None):
    return joining.join(party, player or make_guest(), nickname, timezone.now()).player


def phone(party, nickname, **options):
    """A visitor's browser that has asked to join, and the page that it got."""
    client = Client(**options)
    return client, client.post(party.get_absolute_url(), {"nickname": nickname}, follow=True)


def state_of(party):
    return state.read(Party.objects.get(pk=party.pk))


def game_of(party, player):
    return rounds.game_of(state_of(party).party, player.pk)


def points_of(game):
    """Of an unfinished run: the percentage it opened of the safe tiles that began hidden."""
    untouched = engine.Position.untouched(game.grid, game.rules.mines)
    start = engine.play(
        untouched, game.minefield, engine.Action.REVEAL, game.moves.get(number=1).tile
    )
    tiles = zip(start.tiles, game.tiles, game.mines, strict=True)
    opened = [now.isdigit() for before, now, mine in tiles if before == "." and mine != "*"]
    return 100 * sum(opened) // len(opened)


def table_of(party):
    entries = standings.table(state_of(party))
    return [(entry.place, entry.member.nickname, entry.points) for entry in entries]


def press(client, party, button, **fields):
    return client.post(f"{party.get_absolute_url()}{button}/", fields, follow=True)
