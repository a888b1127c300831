"""Which threads a request waits for. A crowd in one lane takes none from another."""

import re

from django.conf import settings
from django.http import HttpRequest

from common.guards.workers import Workers
from operations.serving.read_budget import is_read

MOVES = Workers("http-moves", 3)
_WRITES = Workers("http-writes", 3)
_READS = Workers("http-reads", 4)
_ASSETS = Workers("http-assets", 2, room=10_000)  # A classroom asks for all of a page's at once.
_PROBES = Workers("http-probes", 2)
DOWNLOADS = Workers("http-downloads", 2, room=None)
"""Makes a part at a time. To refuse one would leave half a file."""

_is_move = re.compile(r"/api/games/[^/]+/moves/").fullmatch


def lane_of(request: HttpRequest) -> Workers:
    if not is_read(request):
        return MOVES if _is_move(request.path) else _WRITES
    if request.path.startswith(str(settings.STATIC_URL)):
        return _ASSETS
    return _PROBES if request.path in ("/health/", "/metrics/") else _READS
