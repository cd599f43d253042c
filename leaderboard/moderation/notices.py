"""Telling players of decisions. A reporter is told the outcome, and never the reason."""

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation

from accounts import languages
from accounts.models import Player
from leaderboard.models import Score
from leaderboard.moderation.models import NameReport, News, Notice, Report


def tell_player(score: Score, news: News, reason: str) -> None:
    about = _in_the_language_of(score.player, score)
    Notice.objects.create(player=score.player, news=news, about=about, reason=reason)


def tell_reporters(reports: QuerySet[Report] | QuerySet[NameReport], news: News) -> None:
    """Call it before the reports are closed."""
    notices = []
    for report in reports.filter(is_open=True).prefetch_related("reporter"):
        if reporter := report.reporter:
            subject = report.score if isinstance(report, Report) else report.name
            about = _in_the_language_of(reporter, subject)
            notices.append(Notice(player=reporter, news=news, about=about))
    Notice.objects.bulk_create(notices)


def tell_reporters_of(player: Player) -> None:
    """For a player who leaves the site with all their scores."""
    reports = Report.objects.filter(score__player=player).select_related("score")
    tell_reporters(reports, News.REMOVED)
    tell_reporters(player.name_reports.all(), News.NAME_GONE)


def _in_the_language_of(reader: Player, subject: Score | str) -> str:
    with translation.override(languages.for_mail(reader, settings.LANGUAGE_CODE)):
        return str(subject)
