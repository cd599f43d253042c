"""What each ranking should be, read straight from the scores. It shares no code with the site."""

from collections import defaultdict
from fractions import Fraction

from leaderboard.models import Score

MERITS = {
    "time": lambda score: score.time_ms,
    "rate": lambda score: -Fraction(score.game.bbbv, score.time_ms),
    "efficiency": lambda score: -Fraction(score.game.bbbv, score.game.move_count),
}
SAME_PERIOD = {
    "today": lambda moment: moment.date(),
    "week": lambda moment: moment.isocalendar()[:2],
    "all": lambda moment: None,
}


def all_scores():
    return list(Score.objects.select_related("player", "game").order_by("pk"))


def expected(ranking, scores, now):
    """Each row's name, time and moment, in order, in the period that holds `now`."""
    if ranking.among:
        players = set(ranking.among.players)
        scores = [each for each in scores if each.player in players]
    else:
        scores = [each for each in scores if not each.player.is_pupil]
    if ranking.level != "overall":
        bests = _bests(ranking, ranking.level, scores, now)
        return [(each.player.username, each.time_ms, each.achieved_at) for each in bests]
    parts = defaultdict(list)
    for level in ("easy", "medium", "hard"):
        for score in _bests(ranking, level, scores, now):
            parts[score.player].append(score)
    sums = sorted(
        (sum(each.time_ms for each in own), max(each.achieved_at for each in own), who.pk, who)
        for who, own in parts.items()
        if len(own) == 3
    )
    return [(who.username, total, at) for total, at, _, who in sums]


def shown(entries):
    return [(entry.name, entry.time_ms, entry.achieved_at) for entry in entries]


def _bests(ranking, level, scores, now):
    period, merit = SAME_PERIOD[ranking.period], MERITS[ranking.by]
    counted = [
        score
        for score in scores
        if (score.level, score.mode, score.standing) == (level, ranking.mode, "counted")
        and score.ranked
        and score.player.is_active
        and score.flagless >= ranking.flagless
        and period(score.achieved_at) == period(now)
        and (ranking.by != "efficiency" or score.game.bbbv >= 15)
        and (ranking.by != "rate" or score.time_ms > 0)
    ]
    bests = {}
    for score in sorted(counted, key=lambda each: (merit(each), each.achieved_at, each.player_id)):
        bests.setdefault(score.player_id, score)
    return list(bests.values())
