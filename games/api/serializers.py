from collections.abc import Sequence
from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.clock import from_ms
from games import dealing, frames, selectors
from games.events import Event, EventType
from games.models import RULESET_NAMES, STATUSES, UNDO_POLICIES, Game
from manx.game import UndoPolicy
from manx.rulesets import MANX


def _cards(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


# These two only describe `games.frames` to the schema; a test holds them to it.
class BoardSerializer(serializers.Serializer[Any]):
    piles = serializers.ListField(child=_cards(), help_text="Each from its bottom card up.")
    tail = serializers.CharField(allow_null=True)
    stock = serializers.IntegerField(help_text="How many cards are left in it.")
    runs = serializers.IntegerField(help_text="How many have been discarded.")
    upcoming = _cards(required=False, help_text="In a race: the stock in dealing order.")


class FrameSerializer(serializers.Serializer[Any]):
    """A game after one event. In the sealed view `move`, `board` and `legal` are null."""

    game = serializers.CharField()
    seq = serializers.IntegerField()
    move = serializers.CharField(allow_null=True)
    ms = serializers.IntegerField(help_text="On the game's clock.")
    status = serializers.ChoiceField(STATUSES)
    score = serializers.IntegerField()
    score_move = serializers.IntegerField()
    score_ms = serializers.IntegerField()
    board = BoardSerializer(allow_null=True)
    legal = _cards(allow_null=True, help_text="The moves allowed now, leaving out `resign`.")


class FrameListSerializer(serializers.Serializer[Any]):
    results = FrameSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class GameSerializer(serializers.ModelSerializer[Game]):
    # Use it through `present_games`, which decides whose cards are shown.
    player = serializers.CharField(source="player.username")
    is_bot = serializers.BooleanField(source="player.is_bot")
    tournament = serializers.CharField(source="tournament_id", allow_null=True)
    seed = serializers.CharField(source="deal.public_seed", allow_null=True)
    hinted = serializers.BooleanField(source="deal.hinted")
    frame = serializers.SerializerMethodField()

    class Meta:
        model = Game
        fields = [
            "id", "player", "is_bot", "ruleset", "undo", "tournament", "seed", "private",
            "hinted", "started_at", "deadline", "frame",
        ]  # fmt: skip

    @extend_schema_field(FrameSerializer)
    def get_frame(self, game: Game) -> Any:
        is_open = game.id in self.context["open"]
        return msgspec.json.decode(game.frame if is_open else frames.seal(game.frame))


def present_games(games: Sequence[Game], viewer: int | None) -> list[dict[str, Any]]:
    """Games from `selectors.all_games`, as this viewer may see them, for the API and for pages."""
    context = {"open": selectors.open_to(games, viewer)}
    return list(GameSerializer(games, many=True, context=context).data)


def present_game(game: Game, viewer: int | None) -> dict[str, Any]:
    return present_games([game], viewer)[0]


class EventSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    type = serializers.ChoiceField([each.value for each in EventType])
    at = serializers.DateTimeField()
    move = serializers.CharField(required=False)


class EventListSerializer(serializers.Serializer[Any]):
    results = EventSerializer(many=True)
    next = serializers.URLField(allow_null=True)


def present_event(event: Event) -> dict[str, Any]:
    """For msgspec to encode: a serializer would take longer than the whole replay."""
    shown = {"seq": event.seq, "type": event.type, "at": from_ms(event.at_ms)}
    return {**shown, "move": event.move} if event.move else shown


class NewGameSerializer(serializers.Serializer[Any]):
    seed = serializers.CharField(required=False, allow_null=True, help_text="Random by default.")
    difficulty = serializers.ChoiceField(dealing.DIFFICULTIES, default=dealing.ANY)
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
