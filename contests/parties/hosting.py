"""Making a party, and what its host does to its rounds and its door. Views check who asks."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import dealing, limits
from contests.models import Party, PartyPhase
from contests.parties import members
from contests.parties.state import State, changing, read
from contests.races import running
from games import engine
from games.refusals import Refusal


class Options(NamedTuple):
    level: str = "easy"
    round_count: int = limits.USUAL_ROUNDS
    lives: int = engine.PARTY_LIVES
    host_plays: bool = False


def create(host: Player | None, options: Options, now: datetime, host_link_hash: str = "") -> Party:
    """A party has a host, or else the hash of the link that it waits for one to use."""
    with transaction.atomic():
        if host:
            _check_rate(host, now)
        party = Party(host=host, host_link_hash=host_link_hash, created_at=now, changed_at=now)
        _apply(party, options, played=0)
    return party


def configure(party: Party, options: Options, now: datetime) -> None:
    """For the rounds that have not started."""
    with changing(party, now) as state:
        _apply(party, options, state.number)


def start_round(party: Party, number: int | None = None, options: Options | None = None) -> None:
    """Start the next round. If round `number` has started already, nothing happens."""
    state = read(party, timezone.now())
    if number is not None and number <= state.number:
        return
    if options:
        configure(party, options, timezone.now())
    _starters(read(party, timezone.now()))
    level = party.level
    board = dealing.deal(engine.LEVELS[level], party.host_id or 0)
    # Dealing takes a while, in which the party may have changed.
    with changing(party, timezone.now()) as latest:
        if latest.number == state.number:
            race = running.start_round(
                party.code, level, _starters(latest), board, timezone.now(), lives=party.lives
            )
            party.rounds.create(number=latest.number + 1, race=race)


def end_round(party: Party, now: datetime, number: int | None = None) -> None:
    """End the running round, unless a stale page means an earlier one by `number`."""
    with changing(party, now) as state:
        if state.running and number in (None, state.number):
            running.end(state.running.race, now)


def add_round(party: Party, now: datetime, number: int | None = None) -> None:
    """If the party has a round `number` already, nothing happens."""
    with changing(party, now):
        if number is None or number > party.round_count:
            _set_round_count(party, party.round_count + 1, played=0)


def finish(party: Party, now: datetime, number: int | None = None) -> None:
    """Drop the rounds to come, unless one has started since round `number`.

    `add_round` takes the party up again.
    """
    with changing(party, now) as state:
        if number in (None, state.number):
            _set_round_count(party, state.number, state.number)


def set_locked(party: Party, is_locked: bool, now: datetime) -> None:
    with changing(party, now):
        party.is_locked = is_locked


def _apply(party: Party, options: Options, played: int) -> None:
    if options.level not in limits.RACE_TIME:
        raise Refusal("level", _("Pick Easy, Medium, Hard or Field for a party."))
    _set_round_count(party, options.round_count, played)
    party.level, party.lives = options.level, options.lives
    party.save()
    if party.host:
        members.set_host_playing(party, party.host, options.host_plays)


def _set_round_count(party: Party, count: int, played: int) -> None:
    if not (fewest := max(played, 1)) <= count <= limits.MOST_ROUNDS:
        text = _("This party can have from %(fewest)d to %(most)d rounds.")
        raise Refusal("rounds", text % {"fewest": fewest, "most": limits.MOST_ROUNDS})
    party.round_count = count


def _starters(state: State) -> list[Player]:
    state.check_not_finished()
    if state.phase is PartyPhase.RUNNING:
        raise Refusal("running", _("A round is being played. End it first."))
    # A ban that was lifted can have put a player back into a full party.
    present = state.party.members.taking_part().select_related("player")[: limits.MOST_RACERS]
    if not present:
        raise Refusal("too-few", _("Nobody has joined yet. Show the players the code."))
    return [member.player for member in present]


def _check_rate(host: Player, now: datetime) -> None:
    # The lock makes two requests of one player take turns.
    Player.everyone.select_for_update(no_key=True).get(pk=host.pk)
    recent = host.hosted_parties.filter(created_at__gt=now - limits.NEW_RACES_WITHIN)
    if recent.count() >= limits.NEW_RACES:
        text = _("The limit is %(most)d new parties in %(minutes)d minutes. Please wait a little.")
        figures = {"most": limits.NEW_RACES, "minutes": limits.minutes(limits.NEW_RACES_WITHIN)}
        raise Refusal("party-rate", text % figures)
