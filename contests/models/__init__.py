from contests.models.daily import DAY, Attempt, DailyBoard, day_of, end_of
from contests.models.parties import Member, Party, PartyPhase, Round
from contests.models.races import Phase, Race, Racer

__all__ = [
    "DAY",
    "Attempt",
    "DailyBoard",
    "Member",
    "Party",
    "PartyPhase",
    "Phase",
    "Race",
    "Racer",
    "Round",
    "day_of",
    "end_of",
]
