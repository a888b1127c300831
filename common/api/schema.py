"""The OpenAPI schema's share of the error format."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

from common.errors import Refusal


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.ChoiceField([kind.code for kind in Refusal.__subclasses__()])
    detail = serializers.CharField(help_text="The cause, in words for a person.")
    head = serializers.IntegerField(required=False, help_text="With `stale`: the latest `seq`.")
    retry_after = serializers.IntegerField(required=False, help_text="With `rate_limited`.")

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # Not declared above, where it would hide the serializer's own `fields`.
        by_field = serializers.DictField(
            child=serializers.CharField(), required=False, help_text="With `invalid`: by field."
        )
        return {**super().get_fields(), "fields": by_field}


class Schema(AutoSchema):
    """Any operation may be refused, always in the same form."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            content = {"application/json": {"schema": error}}
            for status, description in ("4XX", "Refused."), ("503", "Send it again."):
                operation["responses"][status] = {"description": description, "content": content}
        return operation
