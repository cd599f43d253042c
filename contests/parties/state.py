"""Where a party stands, which is worked out from its rows, and the lock for changing it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from contests.parties.models import Party, PartyPhase
from contests.rooms import changes, topics
from contests.rooms.models import Round
from games.refusals import Refusal


class State(NamedTuple):
    party: Party
    phase: PartyPhase
    # Those that have started, in order.
    rounds: list[Round]

    @property
    def number(self) -> int:
        """Of the latest round, or 0."""
        return len(self.rounds)

    @property
    def running(self) -> Round | None:
        return self.rounds[-1] if self.phase is PartyPhase.RUNNING else None

    @property
    def finished_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.is_over]

    @property
    def stage(self) -> str:
        """Changes whenever the party's pages must move on."""
        return f"{self.phase}-{self.number}"

    def check_not_finished(self) -> None:
        if self.phase is PartyPhase.FINISHED:
            raise Refusal("finished", _("This party is over."))


def read(party: Party) -> State:
    rounds = list(party.rounds.order_by("number"))
    if rounds and not rounds[-1].is_over:
        return State(party, PartyPhase.RUNNING, rounds)
    if len(rounds) >= party.round_count or party.is_cut_short:
        return State(party, PartyPhase.FINISHED, rounds)
    return State(party, PartyPhase.STANDINGS if rounds else PartyPhase.LOBBY, rounds)


def as_snapshot(
    render: Callable[[State], str], model: type[Party] = Party
) -> Callable[[str], str | None]:
    """The snapshot of a live topic that is named by a party's signed code."""

    def snapshot(signed_code: str) -> str | None:
        party = model.objects.filter(code=topics.unsigned(signed_code)).first()
        return render(read(party)) if party else None

    return snapshot


def last_activity(party: Party, now: datetime) -> datetime:
    """A round counts for as long as it can be played, whether or not the site is up."""
    running = party.running_round
    return max(party.changed_at, min(running.closes_at, now)) if running else party.changed_at


@contextmanager
def changing(party: Party, now: datetime) -> Iterator[State]:
    with changes.changing(party, now):
        yield read(party)
