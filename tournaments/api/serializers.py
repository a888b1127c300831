from typing import Any

from rest_framework import serializers

from games.models import RULESET_NAMES, STATUSES, UNDO_POLICIES
from manx.game import UndoPolicy
from manx.rulesets import MANX
from tournaments.models import MAX_NAME_LENGTH, Format, Schedule, Status, Tournament
from tournaments.ranking import TIE_BREAKS
from tournaments.terms import DEFAULT_CLOCK, MAX_SECONDS, MIN_SECONDS

_SECONDS = f"{MIN_SECONDS} to {MAX_SECONDS:,} seconds"


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    status = serializers.ChoiceField(Status.choices)
    commitment = serializers.CharField(source="deal.commitment", help_text="SHA-256 of the seed.")
    seed = serializers.CharField(source="deal.public_seed", allow_null=True)
    rated = serializers.BooleanField()
    host = serializers.CharField(source="host.username", allow_null=True)
    schedule = serializers.SerializerMethodField()
    next_round = serializers.SerializerMethodField()

    class Meta:
        model = Tournament
        fields = [
            "id", "name", "format", "ruleset", "undo", "starts_at", "ends_at", "clock", "status",
            "commitment", "seed", "rated", "entrants", "entry_ends_at", "closed_at", "host",
            "schedule", "private", "allow_guests", "allow_bots", "series", "round", "next_round",
        ]  # fmt: skip

    def get_schedule(self, tournament: Tournament) -> Schedule | None:
        return Schedule(tournament.schedule) if tournament.schedule else None

    def get_next_round(self, tournament: Tournament) -> str | None:
        return tournament.next_round or None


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


class NewEntrySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(default="", allow_blank=True, help_text="For a guest to go by.")


class RemovalSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(help_text="A username.")


class NextRoundSerializer(serializers.Serializer[Any]):
    starts_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="Or now; for a race, in 30 seconds."
    )


class StandingsQuerySerializer(serializers.Serializer[Any]):
    search = serializers.CharField(default="", allow_blank=True, help_text="Part of a name.")
    playing = serializers.BooleanField(default=False, help_text="Only games still in play.")
    cursor = serializers.CharField(default="", allow_blank=True, help_text="From `next`.")


# The rest only describe answers to the schema; a test holds them to it.
class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null if disqualified.")
    player = serializers.CharField()
    is_bot = serializers.BooleanField()
    game = serializers.CharField()
    status = serializers.ChoiceField(STATUSES)
    score = serializers.IntegerField()
    score_move = serializers.IntegerField()
    score_ms = serializers.IntegerField()
    decided_by = serializers.ChoiceField(
        TIE_BREAKS["sealed"], allow_null=True, help_text="What parts it from an equal score."
    )
    disqualified = serializers.CharField(allow_null=True, help_text="The reason.")


class StandingsSerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField()
    final = serializers.BooleanField()
    status = serializers.ChoiceField(Status.choices)
    entrants = serializers.IntegerField()
    spread = serializers.ListField(
        child=serializers.IntegerField(), help_text="How many have each score, from 0 to 52."
    )
    next_round = serializers.CharField(allow_null=True)
    head = serializers.IntegerField(help_text="Grows with every change but a move.")
    results = StandingSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    me = StandingSerializer(allow_null=True)


class TotalSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    is_bot = serializers.BooleanField()
    total = serializers.IntegerField()
    rounds = serializers.IntegerField()


class RoundsSerializer(serializers.Serializer[Any]):
    results = TournamentSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    totals = TotalSerializer(many=True)
