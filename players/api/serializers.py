from typing import Any

from rest_framework import serializers


class PointSerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    rating = serializers.IntegerField()


class RecordSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="Public ones that have ended.")
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True, help_text="From 0 to 1.")


class StreakSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    longest = serializers.IntegerField()


class ResultSerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(source="tournament_id")
    name = serializers.CharField(source="tournament.name")
    entrants = serializers.IntegerField(source="tournament.entrants")
    rank = serializers.IntegerField()
    game = serializers.CharField(source="game_id")
    score = serializers.IntegerField(source="game.score")


class PlayerSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="player.username")
    is_bot = serializers.BooleanField(source="player.is_bot")
    is_guest = serializers.BooleanField(source="player.is_guest")
    joined_at = serializers.DateTimeField(source="player.joined_at")
    rating = serializers.IntegerField(source="place.rating", allow_null=True)
    rank = serializers.IntegerField(source="place.rank", allow_null=True)
    ratings = PointSerializer(many=True, help_text="After each daily.")
    streak = StreakSerializer()
    tournaments = RecordSerializer()
    practice = RecordSerializer()
    best_results = ResultSerializer(many=True)
