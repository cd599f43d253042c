"""A party's live topics. Their names are signed, so only a page of the party can know them."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.core.signing import BadSignature, Signer
from django.db.models import Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import player_changed
from contests.models import Party
from contests.parties.state import State, read
from contests.races.signals import round_changed
from live import topics
from live.publishing import refresh_after_commit

# Whether each kind of topic shows a round's progress.
_kinds: dict[str, bool] = {}


def register(
    kind: str,
    render: Callable[[State, datetime], str],
    seconds_between_reads: float = topics.SECONDS_BETWEEN_READS,
    *,
    shows_progress: bool = True,
) -> None:
    """Give every party a topic, which is read again whenever the party changes."""

    def snapshot(signed_code: str) -> str | None:
        try:
            code = _signer().unsign(signed_code)
        except BadSignature:
            return None
        party, now = Party.objects.select_related("host").filter(code=code).first(), timezone.now()
        return render(read(party, now), now) if party else None

    _kinds[kind] = shows_progress
    topics.register(kind, snapshot, seconds_between_reads)
    topics.open_to_guests(kind)


def topic(kind: str, code: str) -> str:
    return f"{kind}.{_signer().sign(code)}"


@receiver(round_changed)
def follow_round(party_code: str, **_: Any) -> None:
    signed_code = _signer().sign(party_code)
    for kind, shows_progress in _kinds.items():
        if shows_progress:
            refresh_after_commit(f"{kind}.{signed_code}")


@receiver(post_save, sender=Party)
def follow_party(instance: Party, raw: bool, **_: Any) -> None:
    if not raw:
        _refresh(instance.code)


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    parties = Party.objects.filter(Q(host=player) | Q(pk__in=player.memberships.values("party")))
    for code in parties.values_list("code", flat=True):
        _refresh(code)


@receiver(pre_delete, sender=Player)
def follow_deleted_player(instance: Player, **_: Any) -> None:
    follow_player(instance)


def _refresh(code: str) -> None:
    for kind in _kinds:
        refresh_after_commit(topic(kind, code))


def _signer() -> Signer:
    return Signer(salt="contests.parties")
