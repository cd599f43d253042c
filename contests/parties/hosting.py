"""Making a party, and what its host does to its rounds and its door. Views check who asks."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import pasted
from accounts.models import Player
from contests import dealing, limits
from contests.parties import managing
from contests.parties.models import Party, PartyPhase
from contests.parties.state import State, changing, read
from contests.rooms import changes, members, rounds
from contests.rooms.models import Member, RoomKind
from games import engine
from games.refusals import Refusal
from leaderboard.groups.models import Group


class Options(NamedTuple):
    level: str = "easy"
    round_count: int = limits.USUAL_ROUNDS
    lives: int = engine.PARTY_LIVES
    host_plays: bool = False
    title: str = ""


def create(
    host: Player | None, options: Options, now: datetime, group: Group | None = None
) -> Party:
    """Without a host, it needs a link that makes one."""
    party = Party(
        kind=RoomKind.PARTY, creator=host, host=host, group=group, created_at=now, changed_at=now
    )
    with transaction.atomic():
        if host:
            members.check_may_join(party, host)
            text = _(
                "The limit is %(most)d new parties in %(minutes)d minutes. Please wait a little."
            )
            changes.check_rate(host, Party.objects.all(), now, text)
        _apply(party, options, 0, now)
    return party


def configure(party: Party, options: Options, now: datetime) -> None:
    """For the rounds that have not started."""
    with changing(party, now) as state:
        _apply(party, options, state.number, now)


def start_round(party: Party, number: int | None = None, options: Options | None = None) -> None:
    """Start the next round. If round `number` has started already, nothing happens."""
    state = read(party)
    if number is not None and number <= state.number:
        return
    if options:
        configure(party, options, timezone.now())
    _starters(read(party))
    level = party.level
    board = dealing.deal(engine.LEVELS[level], party.host_id or 0)
    # Dealing takes a while, in which the party may have changed.
    with changing(party, timezone.now()) as latest:
        if latest.number == state.number:
            rounds.start(party, level, _starters(latest), board, timezone.now())


def end_round(party: Party, now: datetime, number: int | None = None) -> None:
    """End the running round, unless a stale page means an earlier one by `number`."""
    with changing(party, now) as state:
        if state.running and number in (None, state.number):
            rounds.end(party, now)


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


def _apply(party: Party, options: Options, played: int, now: datetime) -> None:
    if options.level not in limits.RACE_TIME:
        raise Refusal("level", _("Pick Easy, Medium, Hard or Field for a party."))
    _set_round_count(party, options.round_count, played)
    party.level, party.lives, party.title = options.level, options.lives, _title(options.title)
    party.save()
    if party.host:
        managing.set_host_playing(party, party.host, options.host_plays, now)


def _title(typed: str) -> str:
    # PostgreSQL stores no NUL.
    title = " ".join(pasted.unwrapped(typed).replace("\0", "").split())
    if len(title) > limits.LONGEST_TITLE:
        text = _("A party’s title has at most %(most)d characters.")
        raise Refusal("title", text % {"most": limits.LONGEST_TITLE})
    return title


def _set_round_count(party: Party, count: int, played: int) -> None:
    if not (fewest := max(played, 1)) <= count <= limits.MOST_ROUNDS:
        text = _("This party can have from %(fewest)d to %(most)d rounds.")
        raise Refusal("rounds", text % {"fewest": fewest, "most": limits.MOST_ROUNDS})
    party.round_count = count


def _starters(state: State) -> list[Member]:
    state.check_not_finished()
    if state.phase is PartyPhase.RUNNING:
        raise Refusal("running", _("A round is being played. End it first."))
    if not (listed := members.listed(state.party)):
        if state.party.group_id:
            raise Refusal("too-few", _("Nobody has joined yet."))
        raise Refusal("too-few", _("Nobody has joined yet. Show the players the code."))
    return listed
