"""What requests may hold. Answers are `analysis.shapes`."""

from typing import Any

from rest_framework import serializers


class RetrySerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(min_value=0, help_text="The position to play on from.")


class RivalSerializer(serializers.Serializer[Any]):
    rival = serializers.CharField(
        required=False, help_text="A finished game on the same deal. By default the winner's."
    )
