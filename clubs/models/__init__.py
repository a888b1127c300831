from clubs.models.clubs import MAX_NAME_LENGTH, Club, Event, Removal
from clubs.models.leagues import Bookmark, LeagueEvent, Occurrence, Schedule, Season, SeasonStanding

__all__ = [
    "MAX_NAME_LENGTH",
    "Bookmark",
    "Club",
    "Event",
    "LeagueEvent",
    "Occurrence",
    "Removal",
    "Schedule",
    "Season",
    "SeasonStanding",
]
