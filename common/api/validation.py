from functools import cache
from typing import Any

from rest_framework.serializers import Serializer


def validated(serializer_class: type[Serializer[Any]], data: Any) -> dict[str, Any]:
    """The clean values, or a `ValidationError` that names each field at fault."""
    return dict(_shared(serializer_class).run_validation(data))


def represented(serializer_class: type[Serializer[Any]], instance: object) -> dict[str, Any]:
    return _shared(serializer_class).to_representation(instance)


@cache
def _shared(serializer_class: type[Serializer[Any]]) -> Serializer[Any]:
    """To make one copies all its fields, which costs more than using it."""
    return serializer_class()
