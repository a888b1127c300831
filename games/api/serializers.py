"""What requests may hold. Answers are `games.shapes`."""

from typing import Any

from rest_framework import serializers

from deals.models import RULESET_NAMES
from games.models import UNDO_POLICIES
from games.services import ANY, DIFFICULTIES
from manx.game import UndoPolicy
from manx.rulesets import MANX


class NewGameSerializer(serializers.Serializer[Any]):
    seed = serializers.CharField(required=False, allow_null=True, help_text="Random by default.")
    difficulty = serializers.ChoiceField(DIFFICULTIES, default=ANY)
    ruleset = serializers.ChoiceField(RULESET_NAMES, default=MANX.name)
    undo = serializers.ChoiceField(UNDO_POLICIES, default=UndoPolicy.FREE.value)
    private = serializers.BooleanField(default=False)


class PrivacySerializer(serializers.Serializer[Any]):
    private = serializers.BooleanField()


class MoveSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(min_value=0, max_value=2**31, help_text="The one it will have.")
    move = serializers.CharField(help_text="`9C-3`, `9C-tail`, `deal`, `undo` or `resign`.")


class AfterSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=-1, default=-1, help_text="Only frames past this.")
