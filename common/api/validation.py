from typing import Any

from rest_framework.serializers import Serializer


def validated(serializer_class: type[Serializer[Any]], data: Any) -> dict[str, Any]:
    """The clean values, or a `ValidationError` that names each field at fault."""
    serializer = serializer_class(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
