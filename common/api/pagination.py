from typing import Any

from django.core.exceptions import ValidationError
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.response import Response

from common.errors import Invalid


class ForwardPagination(CursorPagination):
    """`{"results": [...], "next": URL or null}`, as quick on the last page as on the first."""

    page_size = 50
    # The second field keeps rows of one instant in the same order from page to page.
    ordering = ("-created_at", "pk")

    def paginate_queryset(self, *args: Any, **kwargs: Any) -> list[Any] | None:
        try:
            return super().paginate_queryset(*args, **kwargs)
        except (NotFound, ValidationError, ValueError, OverflowError) as error:
            raise Invalid("cursor: Use the one that `next` gave.") from error

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {
                "results": schema,
                "next": {"type": "string", "format": "uri", "nullable": True},
            },
        }
