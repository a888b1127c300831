"""JSON may nest only so deep, or code that walks it could run out of stack."""

import re
from itertools import accumulate

from common.errors import Invalid

MAX_DEPTH = 16

_ALL_BUT_BRACKETS = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^"\[\]{}]+', re.DOTALL)


def check_nesting(json: bytes) -> None:
    if json.count(b"[") + json.count(b"{") <= MAX_DEPTH:
        return
    steps = (1 if bracket in b"[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub(b"", json))
    if any(depth > MAX_DEPTH for depth in accumulate(steps)):
        raise Invalid(f"JSON may be nested at most {MAX_DEPTH} deep.")
