"""What requests about clubs may hold. Only types are checked: the limits are the services'."""

from typing import Any

from rest_framework import serializers

from clubs.models import MAX_NAME_LENGTH

_GUEST_NAME = "For a guest to go by in the club. Or the last one used."


class ClubSettingsSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, help_text=f"At most {MAX_NAME_LENGTH} characters.")
    time_zone = serializers.CharField(required=False, help_text="Such as `Europe/London`.")
    private = serializers.BooleanField(required=False)


class NewClubSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text=f"At most {MAX_NAME_LENGTH} characters.")
    time_zone = serializers.CharField(default="UTC", help_text="Such as `Europe/London`.")
    private = serializers.BooleanField(default=True)
    guest_name = serializers.CharField(required=False, allow_blank=True, help_text=_GUEST_NAME)


class NewMemberSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, allow_blank=True, help_text=_GUEST_NAME)


class JoiningSerializer(NewMemberSerializer):
    code = serializers.CharField(help_text="Case, spaces and hyphens do not matter.")
    key = serializers.CharField(default="", allow_blank=True, help_text="From the club's link.")


class OwnNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()


class ChosenMemberSerializer(serializers.Serializer[Any]):
    member = serializers.CharField(source="member_id", help_text="A member's `id`.")


class MemberRemovalSerializer(ChosenMemberSerializer):
    keep_code = serializers.BooleanField(default=False, help_text="Otherwise it changes.")


class RoleSerializer(ChosenMemberSerializer):
    is_owner = serializers.BooleanField()


class ReadmissionSerializer(serializers.Serializer[Any]):
    removal = serializers.CharField(source="removal_id", help_text="A removal's `id`.")


class ClubsQuerySerializer(serializers.Serializer[Any]):
    mine = serializers.BooleanField(default=False, help_text="Yours, private ones too.")


class MembersQuerySerializer(serializers.Serializer[Any]):
    search = serializers.CharField(default="", allow_blank=True, help_text="Part of a name.")


class TableQuerySerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(default="daily")
    cursor = serializers.CharField(default="", allow_blank=True, help_text="From `next`.")
