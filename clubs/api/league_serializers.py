"""What requests to a league may hold. Only types are checked here: the services have the limits."""

from typing import Any

from rest_framework import serializers

from clubs.league.recurrence import Length
from tournaments.api.serializers import NewTournamentSerializer


class NewClubEventSerializer(NewTournamentSerializer):
    private = None  # type: ignore[assignment]
    allow_guests = serializers.BooleanField(default=True, help_text="Members who are guests.")


class NewScheduleSerializer(NewClubEventSerializer):
    weekdays = serializers.ListField(
        child=serializers.IntegerField(), max_length=50, help_text="1 is Monday."
    )
    time = serializers.TimeField(
        input_formats=["%H:%M", "%H:%M:%S", "%H.%M", "%I:%M %p", "%I:%M%p"],
        error_messages={"invalid": "Give a time of day in the club’s zone, such as 19:30."},
        help_text="Such as 19:30, in the club's zone.",
    )
    starts_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="No event starts before this."
    )
    seed = None  # type: ignore[assignment]

    def to_internal_value(self, data: Any) -> Any:
        """Ignoring it would hand back something other than what was asked for."""
        if data.get("seed") is not None:
            why = "Each of a schedule’s events has a new, secret deal."
            raise serializers.ValidationError({"seed": [why]})
        return super().to_internal_value(data)


class ScheduleChangeSerializer(NewScheduleSerializer):
    paused = serializers.BooleanField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"partial": True})


class SkipSerializer(serializers.Serializer[Any]):
    day = serializers.DateField(help_text="In the club's zone.")


class SeasonQuerySerializer(serializers.Serializer[Any]):
    number = serializers.CharField(default="", allow_blank=True, help_text="Or the current one.")


class SeasonChangeSerializer(serializers.Serializer[Any]):
    length = serializers.ChoiceField([each.value for each in Length], required=False)
    last_day = serializers.DateField(required=False, help_text="Of this season alone.")
    dailies = serializers.BooleanField(required=False)
    drop = serializers.IntegerField(required=False)
