"""Every reason for which a contest turns a player down, in the words that the player reads."""

from django.utils.translation import gettext as _

from contests import limits
from contests.models import Phase
from games.refusals import Refusal


def day_is_over() -> Refusal:
    return Refusal("day-over", _("That day has just ended. Try again for the new day's board."))


def no_such_level() -> Refusal:
    return Refusal("level", _("Pick Easy, Medium, Hard or Field for a race."))


def too_many_races() -> Refusal:
    text = _("The limit is %(most)d new races in %(minutes)d minutes. Please wait a little.")
    figures = {"most": limits.NEW_RACES, "minutes": limits.minutes(limits.NEW_RACES_WITHIN)}
    return Refusal("race-rate", text % figures)


def lobby_closed(phase: Phase) -> Refusal:
    texts = {
        Phase.RUNNING: _("This race has already started."),
        Phase.OVER: _("This race is over."),
        Phase.EXPIRED: _("This lobby has expired."),
    }
    return Refusal(phase, texts[phase])


def full() -> Refusal:
    text = _("This race is full: it takes %(most)d players.")
    return Refusal("full", text % {"most": limits.MOST_RACERS})


def removed() -> Refusal:
    return Refusal("removed", _("The host has removed you from this race."))


def not_host() -> Refusal:
    return Refusal("not-host", _("Only the host can do that."))


def no_such_racer() -> Refusal:
    return Refusal("no-racer", _("That player is not one of the others in this lobby."))


def too_few() -> Refusal:
    text = _("A race needs at least %(fewest)d players. Send its link to a friend.")
    return Refusal("too-few", text % {"fewest": limits.FEWEST_RACERS})


def no_rematch() -> Refusal:
    return Refusal("no-rematch", _("A rematch is for this race's players, once their run is over."))
