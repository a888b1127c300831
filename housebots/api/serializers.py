from typing import Any

from rest_framework import serializers

from housebots.roster import NAMES


class InvitationSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(
        min_value=1, max_value=len(NAMES), default=2, help_text="How many there should be in all."
    )


class InvitedSerializer(serializers.Serializer[Any]):
    bots = serializers.ListField(child=serializers.CharField(), help_text="Their usernames.")
