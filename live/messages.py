"""All that a client may send, and all that the server sends, as closed sets."""

from datetime import datetime
from typing import Annotated, Any, TypeAlias

import msgspec

from common.errors import Invalid, Refusal, TooLarge
from common.guards.nesting import check_nesting
from tournaments.shapes import Standings

MAX_MESSAGE_BYTES = 8 * 1024


class Watch(msgspec.Struct, tag="watch"):
    game: str | None = None
    tournament: str | None = None
    after: Annotated[int, msgspec.Meta(ge=-1)] | None = None

    def __post_init__(self) -> None:
        if (self.game is None) == (self.tournament is None):
            raise ValueError("Name either a `game` or a `tournament`")


class Unwatch(Watch, tag="unwatch"):
    pass


class Move(msgspec.Struct, tag="move"):
    game: str
    seq: Annotated[int, msgspec.Meta(ge=0, le=2**31)]
    move: str


Incoming: TypeAlias = Watch | Unwatch | Move

_decode = msgspec.json.Decoder[Incoming](Incoming).decode


def parse(text: str | None) -> Incoming:
    if text is None:
        raise Invalid("Send JSON as text, not as binary.")
    data = text.encode()
    if len(data) > MAX_MESSAGE_BYTES:
        raise TooLarge(f"A message may have at most {MAX_MESSAGE_BYTES // 1024} KiB.")
    check_nesting(data)
    try:
        return _decode(data)
    except msgspec.DecodeError as error:
        raise Invalid(f"Send one JSON object: watch, unwatch or move. {error}.") from error


def frame(encoded: str) -> str:
    return '{"type":"frame",' + encoded[1:]


def standings(table: Standings) -> str:
    return _encode({"type": "standings", **msgspec.structs.asdict(table)})


def pulse(now: datetime, heads: dict[str, int], watchers: dict[str, int]) -> str:
    return _encode({"type": "pulse", "now": now, "heads": heads, "watchers": watchers})


def error(refusal: Refusal, refused: str | None) -> str:
    return _encode({"type": "error", **refusal.as_dict(), **_subject(refused or "")})


def _subject(text: str) -> dict[str, Any]:
    """What a refused message was about, as far as it can be read."""
    try:
        sent = msgspec.json.decode(text[:MAX_MESSAGE_BYTES], type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        return {}
    kinds = {"game": str, "tournament": str, "seq": int}
    return {name: sent[name] for name, kind in kinds.items() if type(sent.get(name)) is kind}


def _encode(message: dict[str, Any]) -> str:
    return msgspec.json.encode(message).decode()
