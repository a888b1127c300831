"""JSON in and out, through msgspec."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from common.errors import Invalid
from common.guards.nesting import check_nesting


class JSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        body = stream.read()  # The server has bounded it.
        check_nesting(body)
        try:
            return msgspec.json.decode(body.decode("utf-8-sig"), type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Invalid(f"The body must be one JSON object. {error}.") from error


class JSONRenderer(BaseRenderer):
    """Also takes `msgspec.Raw`, so that an encoded frame is not encoded again."""

    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else msgspec.json.encode(data)


class AlwaysJSON(DefaultContentNegotiation):
    """Each view has one form of answer, and gives it whatever `Accept` says."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        [only] = renderers
        return only, only.media_type
