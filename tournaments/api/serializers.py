"""What requests may hold. Answers are `tournaments.shapes`."""

from typing import Any

from rest_framework import serializers

from deals.models import RULESET_NAMES
from games.models import UNDO_POLICIES
from manx.game import UndoPolicy
from manx.rulesets import MANX
from tournaments.models import MAX_NAME_LENGTH, Format, Schedule, Status
from tournaments.terms import DEFAULT_CLOCK, MAX_SECONDS, MIN_SECONDS

_SECONDS = f"{MIN_SECONDS} to {MAX_SECONDS:,} seconds"


# Only types are checked here. The limits are in `tournaments.terms`, which the form shares.
class NewTournamentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text=f"At most {MAX_NAME_LENGTH} characters.")
    format = serializers.ChoiceField(Format.choices)
    duration = serializers.IntegerField(help_text=f"From the start to the end: {_SECONDS}.")
    starts_at = serializers.DateTimeField(required=False, allow_null=True, help_text="Or now.")
    clock = serializers.IntegerField(
        required=False, allow_null=True, help_text=f"Sealed only: {_SECONDS}, or {DEFAULT_CLOCK}."
    )
    ruleset = serializers.ChoiceField(RULESET_NAMES, default=MANX.name)
    undo = serializers.ChoiceField(UNDO_POLICIES, default=UndoPolicy.TO_LAST_DEAL.value)
    seed = serializers.CharField(required=False, allow_null=True, help_text="It will be public.")
    private = serializers.BooleanField(default=False)
    allow_guests = serializers.BooleanField(default=False)
    allow_bots = serializers.BooleanField(default=False)
    host_starts = serializers.BooleanField(
        default=False, help_text="People gather in a lobby, until the host starts it."
    )


class NewEntrySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(
        required=False, allow_blank=True, help_text="For a guest to go by. Or the last one used."
    )


class RemovalSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(help_text="A name in the standings, or a game's id.")


class NextRoundSerializer(serializers.Serializer[Any]):
    starts_at = serializers.DateTimeField(
        required=False,
        allow_null=True,
        help_text="Or now; for a race that starts by itself, in 30 seconds.",
    )


class TournamentQuerySerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.choices, required=False)
    format = serializers.ChoiceField(Format.choices, required=False)
    schedule = serializers.ChoiceField(Schedule.choices, required=False)


class StandingsQuerySerializer(serializers.Serializer[Any]):
    search = serializers.CharField(default="", allow_blank=True, help_text="Part of a name.")
    playing = serializers.BooleanField(default=False, help_text="Only games still in play.")
    cursor = serializers.CharField(default="", allow_blank=True, help_text="From `next`.")
