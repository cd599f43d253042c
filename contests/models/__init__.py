from contests.models.daily import DAY, Attempt, DailyBoard, day_of, end_of
from contests.models.races import Phase, Race, Racer

__all__ = ["DAY", "Attempt", "DailyBoard", "Phase", "Race", "Racer", "day_of", "end_of"]
