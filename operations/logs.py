"""Log lines, with whatever may be a secret taken out."""

import logging
import re
from datetime import UTC, datetime
from typing import Any

from pythonjsonlogger.json import JsonFormatter

_SECRET = re.compile(
    r"""
      (?P<kept>
          (?:DETAIL|CONTEXT|LINE\ \d+):\ (?=.)       # PostgreSQL quotes rows and statements.
      ) .+
    | (?P<user> ://[^\s:/@]*: ) \S+ (?=@)            # A password in a URL.
    | (?P<name> \bBearer\ | \b(?:password|token|seed|sessionid)= ) [^\s&;]+
    | (?P<invitation> /join/ ) [^\s"]+                # The code of a club or a room.
    | argon2\$ \S+
    | [0-9a-f]{32,}                                  # Seeds and tokens.
    """,
    re.VERBOSE | re.IGNORECASE,
)


def redact(text: str) -> str:
    return _SECRET.sub(lambda found: "".join(found.groups("")) + "[hidden]", text)


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class JSONFormatter(JsonFormatter):
    """One object a line. Of a record's extras only plain values stay: the others are requests
    and task arguments."""

    def add_fields(
        self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]
    ) -> None:
        log_data["time"] = datetime.fromtimestamp(record.created, UTC).isoformat()
        log_data.update(level=record.levelname, logger=record.name, process=record.process)
        super().add_fields(log_data, record, message_dict)

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        return {
            name: redact(value) if isinstance(value, str) else value
            for name, value in log_data.items()
            if isinstance(value, str | int | float) and name != "color_message"
        }
