"""Every reason for which the server turns a step down, in the words that the player reads."""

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


def out_of_time() -> Refusal:
    return Refusal("out-of-time", _("The time for this game has run out."))


def not_started() -> Refusal:
    return Refusal("not-started", _("This game has not started yet."))


def paused() -> Refusal:
    return Refusal("paused", _("This game is paused."))


def no_aids() -> Refusal:
    return Refusal("no-aids", _("Contests have no hints and no pause."))


def off_the_board() -> Refusal:
    return Refusal("off-board", _("That tile is not on the board."))


def out_of_turn() -> Refusal:
    text = _("This page was out of step with the game, perhaps because of another tab.")
    return Refusal("out-of-turn", text)


def too_many_moves(most: int) -> Refusal:
    text = _("This game has reached its limit of %(most)d moves. Start a new one.")
    return Refusal("move-limit", text % {"most": most})


def moves_too_fast(wait_ms: int) -> Refusal:
    text = _("The limit is %(rate)d moves a second. Yours are kept, and follow in a moment.")
    return Refusal("move-rate", text % {"rate": limits.MOVES.per_second}, wait_ms)


def new_games_too_fast(wait_ms: int) -> Refusal:
    text = _("The limit is %(rate)d new games a second. Yours follows in a moment.")
    return Refusal("game-rate", text % {"rate": limits.NEW_GAMES.per_second}, wait_ms)


def not_stored() -> Refusal:
    text = _("The server cannot store moves just now. Yours are kept, and will be sent again.")
    return Refusal("not-stored", text, wait_ms=1000)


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


def no_guest(why: str) -> Refusal:
    return Refusal("no-guest", why)


def too_many_sockets() -> Refusal:
    text = _("You have more than %(most)d game pages open, so this one answers more slowly.")
    return Refusal("socket-limit", text % {"most": limits.SOCKETS_PER_PLAYER})
