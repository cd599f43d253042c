from contests.daily.models import Attempt, DailyBoard
from contests.models.parties import Member, Party, PartyPhase, Round
from contests.models.races import Phase, Race, Racer

__all__ = [
    "Attempt",
    "DailyBoard",
    "Member",
    "Party",
    "PartyPhase",
    "Phase",
    "Race",
    "Racer",
    "Round",
]
