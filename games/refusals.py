"""Why the server turns a step down, in the words that the player reads: the common reasons."""

from django.utils.translation import gettext as _

from games import limits


class Refusal(Exception):
    """Nothing was changed. With `wait_ms`, the same step can be sent again after that long."""

    def __init__(self, code: str, text: str, wait_ms: int = 0) -> None:
        super().__init__(text)
        self.code, self.text, self.wait_ms = code, text, wait_ms


def malformed(field: str) -> Refusal:
    text = _("The server could not read that message: “%(field)s” is missing or wrong.")
    return Refusal("malformed", text % {"field": field})


def too_large() -> Refusal:
    text = _("A message holds at most %(size)d KiB and %(steps)d moves.")
    sizes = {"size": limits.MESSAGE_BYTES // 1024, "steps": limits.STEPS_PER_MESSAGE}
    return Refusal("too-large", text % sizes)


def unknown_game() -> Refusal:
    return Refusal("gone", _("You have no such game, or a newer one has replaced it."))


def game_over() -> Refusal:
    return Refusal("over", _("This game is over and takes no more moves."))


def not_started() -> Refusal:
    return Refusal("not-started", _("This game has not started yet."))


def paused() -> Refusal:
    return Refusal("paused", _("This game is paused."))


def frozen() -> Refusal:
    return Refusal("frozen", _("You hit a mine, so moves do not count until the freeze is over."))


def no_aids() -> Refusal:
    return Refusal("no-aids", _("Contests have no hints and no pause."))


def not_replaced() -> Refusal:
    text = _(
        "You have played on in another tab or on another device, so no new game was started."
        " Press New game again to give this one up."
    )
    return Refusal("unseen-moves", text)


def not_paused() -> Refusal:
    text = _("You have played on in another tab or on another device, so the game was not paused.")
    return Refusal("unseen-moves", text)


def signed_out() -> Refusal:
    return Refusal("signed-out", _("You are signed out. Sign in to go on."))
