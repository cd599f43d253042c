"""Where a party stands, which is worked out from its rows, and the lock for changing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from contests.models import Party, PartyPhase, Round
from contests.races import running
from games.refusals import Refusal


class State(NamedTuple):
    party: Party
    phase: PartyPhase
    # Those that have started, in order, with their races.
    rounds: list[Round]

    @property
    def number(self) -> int:
        """Of the latest round, or 0."""
        return len(self.rounds)

    @property
    def running(self) -> Round | None:
        return self.rounds[-1] if self.phase is PartyPhase.RUNNING else None

    @property
    def stage(self) -> str:
        """Changes whenever the party's pages must move on."""
        return f"{self.phase}-{self.number}"

    @property
    def options(self) -> str:
        """Changes whenever the host sets them anew."""
        return f"{self.party.level}-{self.party.lives}-{self.party.round_count}"

    def check_not_finished(self) -> None:
        if self.phase is PartyPhase.FINISHED:
            raise Refusal("finished", _("This party is over."))


def read(party: Party, now: datetime) -> State:
    """It ends a round that is due, so no timer has to outlive a restart."""
    rounds = list(party.rounds.select_related("race").order_by("number"))
    if rounds:
        running.end_if_due(rounds[-1].race, now)
        if not rounds[-1].race.is_over:
            return State(party, PartyPhase.RUNNING, rounds)
    if len(rounds) >= party.round_count or party.has_lost_host:
        return State(party, PartyPhase.FINISHED, rounds)
    return State(party, PartyPhase.STANDINGS if rounds else PartyPhase.LOBBY, rounds)


@contextmanager
def changing(party: Party, now: datetime) -> Iterator[State]:
    """Read the party again, make other changes to it wait, and store it afterwards."""
    with transaction.atomic():
        party.refresh_from_db(from_queryset=Party.objects.select_for_update(no_key=True))
        yield read(party, now)
        # Saving a party is also what tells its pages.
        party.changed_at = now
        party.save()
