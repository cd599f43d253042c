"""The teacher's table: what each member of a class has done."""

from collections import Counter, defaultdict
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Sum

from accounts.models import Player
from games.lessons.course import BOARDS_TO_FINISH, LESSONS, Lesson
from games.lessons.models import Progress
from leaderboard.classes import homework, parties
from leaderboard.classes.models import Enrolment, Homework
from leaderboard.groups.models import Group
from leaderboard.models import Best, Score, Standing, Tally
from leaderboard.rankings.ranking import ALL_TIME, Ranking


class Learnt(NamedTuple):
    boards: int
    finished_on: date | None
    hints: int
    mistakes: int

    @property
    def is_finished(self) -> bool:
        return self.boards == BOARDS_TO_FINISH


class Row(NamedTuple):
    """Each list has an entry for each of the table's columns of that kind."""

    name: str
    player: Player
    tasks: list[homework.Task]
    lessons: list[Learnt | None]
    games: int
    wins: int
    bests_ms: list[int | None]
    points: list[int | None]

    @property
    def total(self) -> int:
        return sum(filter(None, self.points))


class Table(NamedTuple):
    homework: list[Homework]
    # Only the lessons that somebody has begun, and the levels that somebody has won.
    lessons: list[Lesson]
    rankings: list[Ranking]
    parties: list[parties.PartyPoints]
    rows: list[Row]


def is_class(group: Group, owner: Player) -> bool:
    """Whether this owner gets the table, and can set homework."""
    return owner.may_add_pupils or group.players.exclude(teacher=None).exists()


def read(group: Group, now: datetime) -> Table:
    owners = group.memberships.filter(is_owner=True).values("player")
    players = list(group.players.exclude(pk__in=owners).order_by("pk"))
    # A pupil's full name is for their teacher, and those who own the class with them.
    listed = Enrolment.objects.filter(player__in=players, player__teacher__in=owners)
    names = dict(listed.values_list("player", "name"))
    progress, bests, played = _progress(players), _bests(players), _played(players)
    lessons = [lesson for slug, lesson in LESSONS.items() if slug in progress]
    rankings = [ranking for ranking in ALL_TIME if ranking.key in bests]
    given, held = list(group.homework.all()), parties.of(group)
    rows = [
        Row(
            names.get(player.pk, player.username),
            player,
            [homework.task(each, progress[each.slug].get(player.pk), now) for each in given],
            [_learnt(group, progress[lesson.slug].get(player.pk)) for lesson in lessons],
            *played.get(player.pk, (0, 0)),
            [bests[ranking.key].get(player.pk) for ranking in rankings],
            [party.points.get(player.pk) for party in held],
        )
        for player in players
    ]
    return Table(given, lessons, rankings, held, rows)


def _progress(players: list[Player]) -> dict[str, dict[int, Progress]]:
    found: dict[str, dict[int, Progress]] = defaultdict(dict)
    for row in Progress.objects.filter(player__in=players):
        found[row.lesson][row.player_id] = row
    return found


def _bests(players: list[Player]) -> dict[str, dict[int, int]]:
    found: dict[str, dict[int, int]] = defaultdict(dict)
    bests = Best.objects.filter(player__in=players, ranking__in=[each.key for each in ALL_TIME])
    for key, player_id, time_ms in bests.values_list("ranking", "player", "score__time_ms"):
        found[key][player_id] = time_ms
    return found


def _played(players: list[Player]) -> dict[int, tuple[int, int]]:
    """Finished solo games, and the wins among them. As on a profile, hidden wins are left out."""
    hidden = Score.objects.filter(player__in=players, standing=Standing.HIDDEN, ranked=True)
    taken_out = Counter(hidden.values_list("player", flat=True))
    tallies = Tally.objects.filter(player__in=players).values_list("player")
    sums = tallies.annotate(won=Sum("wins"), lost=Sum("losses"))
    return {pk: (won + lost - taken_out[pk], won - taken_out[pk]) for pk, won, lost in sums}


def _learnt(group: Group, progress: Progress | None) -> Learnt | None:
    if progress is None:
        return None
    day = homework.day_in(group, progress.finished_at) if progress.finished_at else None
    return Learnt(min(progress.boards, BOARDS_TO_FINISH), day, progress.hints, progress.mistakes)
