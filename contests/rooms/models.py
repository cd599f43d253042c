"""A room, its members, its rounds, and each member's run in a round."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import MAY_PLAY
from contests import codes, limits
from games.models import Game, LevelName
from leaderboard.groups.models import Group, Membership

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise


class RoomKind(models.TextChoices):
    RACE = "race"
    OPEN_RACE = "open-race"
    PARTY = "party"
    COOP = "coop"
    # A group's, and a public one.
    TOURNAMENT = "tournament"
    OPEN_TOURNAMENT = "open-tournament"


TOURNAMENTS = (RoomKind.TOURNAMENT, RoomKind.OPEN_TOURNAMENT)


class Rules(NamedTuple):
    """What sets a kind of room apart."""

    route: str
    is_full_text: "_StrOrPromise"
    was_removed_text: "_StrOrPromise"
    is_taken_text: "_StrOrPromise" = _(
        "The nickname “%(nickname)s” is taken in this party. Pick another."
    )
    away_after: timedelta = limits.AWAY_AFTER
    # It is listed, has no host, starts by itself, and its winner is in the feed.
    is_public: bool = False
    # Those who have finished wait for idle players until the time limit, or until the host ends it.
    waits_for_idle: bool = False
    ranks_held_wins: bool = False
    most_members: int = limits.MOST_MEMBERS
    # Each round is followed by the next, after a break.
    goes_on_by_itself: bool = False


_RACE_RULES = Rules(
    "races:race",
    _("This race is full: it takes %(most)d players."),
    _("The host has removed you from this race."),
)
_TOURNAMENT_RULES = Rules(
    "tournaments:tournament",
    _("This tournament is full: it takes %(most)d players."),
    _("You have been removed from this tournament."),
    most_members=limits.MOST_IN_A_TOURNAMENT,
    goes_on_by_itself=True,
)
_RULES: dict[str, Rules] = {
    RoomKind.RACE: _RACE_RULES,
    RoomKind.OPEN_RACE: _RACE_RULES._replace(is_public=True, away_after=limits.PUBLIC_AWAY_AFTER),
    # Its host can see whether the Wi-Fi is down. A bad Wi-Fi is enough to have a win held, and no
    # moderator decides within a lesson.
    RoomKind.PARTY: Rules(
        "party:party",
        _("This party is full: it takes %(most)d players."),
        _("The host has removed you from this party."),
        waits_for_idle=True,
        ranks_held_wins=True,
    ),
    RoomKind.COOP: Rules(
        "coop:team",
        _("This team is full: it takes %(most)d players."),
        _("The host has removed you from this team."),
        _("The nickname “%(nickname)s” is taken in this team. Pick another."),
        most_members=limits.MOST_IN_A_TEAM,
    ),
    RoomKind.TOURNAMENT: _TOURNAMENT_RULES._replace(ranks_held_wins=True),
    RoomKind.OPEN_TOURNAMENT: _TOURNAMENT_RULES._replace(is_public=True),
}


def seen_by(player_id: int | None, through: str = "") -> Q:
    """All rooms but those of groups that the player is not in. `through` leads to the room."""
    group = f"{through}__group" if through else "group"
    own = Membership.objects.filter(player=player_id).values("group")
    return Q(**{group: None}) | Q(**{f"{group}__in": own})


class Room(models.Model):
    """Its row is locked for every change to it, its members or its rounds."""

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    kind = models.CharField(max_length=16, choices=RoomKind)
    title = models.TextField(blank=True)
    # Only its members see the room and join it, under their own names.
    group = models.ForeignKey(Group, models.CASCADE, null=True, blank=True, related_name="rooms")
    # Only for the limit on new rooms.
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="created_rooms"
    )
    # A party's. A race's host is whichever of its members is there.
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_rooms"
    )
    # A hash of the one-time link's secret, for as long as the room waits for its host.
    host_link_hash = models.CharField(max_length=64, blank=True)
    # Of the rounds still to be played.
    level = models.CharField(max_length=8, choices=LevelName)
    lives = models.PositiveSmallIntegerField(default=1)
    round_count = models.PositiveSmallIntegerField(default=1)
    is_locked = models.BooleanField(default=False)
    # A private race's host lets those who are not in it see its boards.
    shows_boards = models.BooleanField(default=False, db_default=False)
    # The one open race that Quick race fills when nobody is waiting in another.
    is_quick = models.BooleanField(default=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    created_at = models.DateTimeField()
    # When somebody last changed it, or a round ended.
    changed_at = models.DateTimeField()
    # Set until a race starts.
    lobby_expires_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # When the ticker is to start it, or to see whether its round is over.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # Set while a round waits for its time. The ticker moves `due_at` on, and never this.
    next_round_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_quick"], condition=Q(is_quick=True), name="one_quick_room"
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse(self.rules.route, args=[self.code])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        vars(self).pop("latest_round", None)
        super().refresh_from_db(*args, **kwargs)

    @property
    def rules(self) -> Rules:
        return _RULES[self.kind]

    @property
    def is_public(self) -> bool:
        return self.rules.is_public

    def is_seen_by(self, player_id: int | None) -> bool:
        if self.group_id is None:
            return True
        return Membership.objects.filter(group=self.group_id, player=player_id).exists()

    @cached_property
    def latest_round(self) -> "Round | None":
        return None if self.lobby_expires_at else self.rounds.order_by("number").last()

    @property
    def running_round(self) -> "Round | None":
        latest = self.latest_round
        return latest if latest and not latest.is_over else None


class MemberQuerySet(models.QuerySet["Member"]):
    def not_banned(self) -> Self:
        """In the order in which they joined, and without deleted players."""
        return self.filter(player__status__in=MAY_PLAY).order_by("pk")

    def taking_part(self) -> Self:
        return self.not_banned().filter(removed_at=None)


class Member(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    # Empty in a race and in a group's room, where players go by their usernames.
    nickname = models.TextField(blank=True)
    # What the host renamed, so that they can undo it.
    former_nickname = models.TextField(blank=True)
    # Tells a guest's browser that asks to join again, because it never got the first answer.
    browser_hash = models.CharField(max_length=64, blank=True)
    # When they joined, or their page last reported from a race's lobby other than as idle.
    seen_at = models.DateTimeField()
    # The row stays, so that the player cannot join again and the host can undo it.
    removed_at = models.DateTimeField(null=True, blank=True)
    # Removed while away, and so free to join again.
    may_return = models.BooleanField(default=False)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_place_a_room")]

    def __str__(self) -> str:
        return self.nickname or self.player.username

    @property
    def is_removed(self) -> bool:
        return self.removed_at is not None

    def is_away(self, now: datetime) -> bool:
        return now - self.seen_at >= self.room.rules.away_after


class Round(models.Model):
    """Made when its countdown begins. The board is in its runs' games."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=8, choices=LevelName)
    # The share of the safe tiles that the first tile opened for everyone.
    opening = models.FloatField()
    # The end of the countdown, and the time limit.
    starts_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    # Every run has its result, and the games are public.
    is_over = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def time_limit(self) -> timedelta:
        return self.closes_at - self.starts_at


class RunQuerySet(models.QuerySet["Run"]):
    def taking_part(self) -> Self:
        """Without those whose player is removed, banned or deleted."""
        return self.filter(
            member__player__status__in=MAY_PLAY, member__removed_at=None, game__isnull=False
        )


class Run(models.Model):
    """It outlives its player, without a name, so that the others' places stay as they were."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="runs", db_index=False)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="runs")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="run")
    gave_up = models.BooleanField(default=False)

    # The result, which contests.rooms.results stores when the round ends.
    progress = models.FloatField(default=0)
    # Only a finisher's.
    time_ms = models.PositiveBigIntegerField(null=True, blank=True)
    # False if its player was out of the room then. It has a place, but takes nobody else's.
    took_part = models.BooleanField(default=True)
    # None for a win that a moderator has hidden, or has yet to approve.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.PositiveSmallIntegerField(default=0)

    objects = RunQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "member"], name="one_run_a_round")]

    def __str__(self) -> str:
        return f"Game {self.game_id}"
