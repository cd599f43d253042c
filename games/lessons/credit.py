from enum import StrEnum


class Credit(StrEnum):
    """Whether a board counts towards its lesson, or a drill as solved, and if not, why."""

    OPEN = "open"
    EARNED = "earned"
    LUCKY = "lucky"
    MINES_SEEN = "mines-seen"
    ANSWER_SEEN = "answer-seen"
    NO_FLAG = "no-flag"
    NO_CHORD = "no-chord"
    NO_CLICK_SAVED = "no-click-saved"
