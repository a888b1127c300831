from clubs.models.clubs import MAX_NAME_LENGTH, Club, Event, Removal

__all__ = ["MAX_NAME_LENGTH", "Club", "Event", "Removal"]
