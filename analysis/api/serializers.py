from typing import Any

from rest_framework import serializers

from analysis import pool, selectors
from analysis.models import DIFFICULTIES, VERDICTS, Analysis
from games.api.serializers import GameSerializer, present_games
from games.models import Game
from tournaments.models import Tournament
from tournaments.selectors import require_final


class AnalysisSerializer(serializers.ModelSerializer[Analysis]):
    """Position `n` is frame `n`. What follows `progress` is filled in once it is `done`."""

    game = serializers.CharField(source="game_id")
    progress = serializers.FloatField(help_text="From 0 to 1.")
    points = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="Of each position from 0. The score is their running maximum.",
    )
    last_winnable = serializers.IntegerField(
        allow_null=True, help_text="The last position that is known to be winnable."
    )
    line = serializers.ListField(child=serializers.CharField(), help_text="Wins from there.")
    losing_move = serializers.IntegerField(
        allow_null=True, help_text="The `seq` of the move that lost the game, if that is proven."
    )
    verdict = serializers.ChoiceField(
        VERDICTS, source="final", help_text="On the position in which the game ended."
    )

    class Meta:
        model = Analysis
        fields = [
            "game", "status", "progress", "points", "last_winnable", "line", "losing_move",
            "verdict",
        ]  # fmt: skip


class RetrySerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(min_value=0, help_text="The position to play on from.")


class HintSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(help_text="The position that it is for.")
    move = serializers.CharField(help_text="`resign` if no way to more points was found.")


class DeadEndSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(help_text="The position that it is for.")
    dead_end = serializers.BooleanField(help_text="True only when proven. False proves nothing.")


class RivalSerializer(serializers.Serializer[Any]):
    rival = serializers.CharField(
        required=False, help_text="A finished game on the same deal. By default the winner's."
    )


class StageSerializer(serializers.Serializer[Any]):
    """A game from one deal up to the next."""

    first = serializers.IntegerField(help_text="The `seq` of the deal, or 0.")
    last = serializers.IntegerField()
    score = serializers.IntegerField(help_text="At `last`.")


class SideSerializer(serializers.Serializer[Any]):
    game = GameSerializer()
    stages = StageSerializer(many=True, help_text="Number `n` follows `n` deals.")


class ComparisonSerializer(serializers.Serializer[Any]):
    sides = SideSerializer(many=True, help_text="This game, then its rival.")


def present_comparison(game: Game, rival: Game, viewer: int | None) -> dict[str, Any]:
    sides = [
        {"game": shown, "stages": [stage._asdict() for stage in selectors.stages_of(each)]}
        for each, shown in zip((game, rival), present_games([game, rival], viewer), strict=True)
    ]
    return {"sides": sides}


class DealSerializer(serializers.Serializer[Any]):
    """A deal that was not in the pool is measured when first asked for; until then, nulls."""

    verdict = serializers.ChoiceField(VERDICTS, allow_null=True)
    difficulty = serializers.ChoiceField(DIFFICULTIES, allow_null=True)
    wins = serializers.IntegerField(allow_null=True, help_text="By players blind to the stock.")
    attempts = serializers.IntegerField(allow_null=True)
    par = serializers.IntegerField(allow_null=True, help_text="Moves in the shortest known win.")


def present_deal(tournament: Tournament) -> dict[str, Any]:
    require_final(tournament)
    appraisal = pool.appraisal_of(tournament.deal.seed, tournament.ruleset)
    return {
        "verdict": appraisal.verdict or None,
        "difficulty": appraisal.difficulty or None,
        "wins": appraisal.wins,
        "attempts": appraisal.attempts,
        "par": selectors.par_of(tournament, appraisal) if appraisal.verdict else None,
    }
