"""What the requests about a club and those about its league have in common."""

from typing import Any

from django.db.models import QuerySet
from rest_framework.request import Request

from accounts.authentication import caller
from clubs.selectors import get_club, require_owner
from common.api.pagination import ForwardPagination


class InGivenOrder(ForwardPagination):
    def get_ordering(self, request: Request, queryset: Any, view: Any) -> tuple[str, ...]:
        return tuple(queryset.query.order_by)


def page_of(request: Request, rows: QuerySet[Any]) -> tuple[list[Any], str | None]:
    """With the address of the next."""
    pages = InGivenOrder()
    return pages.paginate_queryset(rows, request) or [], pages.get_next_link()


def by_owner(request: Request, club_id: str) -> dict[str, Any]:
    """The arguments that every service for owners takes.

    Call it before the body is read, so that only an owner hears what is wrong with that.
    """
    owner, club = caller(request), get_club(club_id, request.user.pk)
    require_owner(club, owner)
    return {"club": club, "owner": owner}
