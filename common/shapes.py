"""What the `shapes` of each package are made of.

A shape is an object as clients get it, declared once. The API, the socket, pages and files encode
it, and the OpenAPI schema and the scripts' types are made from it.
"""

from datetime import datetime
from typing import Annotated, Generic, TypeAlias, TypeVar

import msgspec

T = TypeVar("T")

Moment: TypeAlias = Annotated[datetime, msgspec.Meta(tz=True)]


def about(description: str) -> msgspec.Meta:
    """A field's words in the schema."""
    return msgspec.Meta(description=description)


class Listing(msgspec.Struct, Generic[T]):
    results: list[T]
    next: Annotated[str | None, about("The address of the next page.")]
