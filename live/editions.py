"""What a socket can watch besides games, and how each is read.

A new kind needs a reader in `KINDS`, and its field in `messages._Named`.
"""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, TypeAlias

import msgspec

from broadcast.stories import tv
from broadcast.stories.rivals import rivals_for
from broadcast.stories.telling import stories_for
from common.errors import Refusal
from deals.news import deal_topic
from live.club_tables import read_tables
from tournaments.schedule import open_or_get
from tournaments.standings import Field

Viewer: TypeAlias = int | None


class Edition(NamedTuple):
    """How one subject stands now."""

    subject: str
    """Its own id, which differs from an alias such as `daily`."""
    topic: str
    """News on this has it read again within a second. So does every pulse."""
    shapes: Mapping[Viewer, msgspec.Struct | Refusal]
    """For each viewer. Those who get the same object share its encoding."""


class Kind(NamedTuple):
    type: str
    """Of the messages that it sends."""
    read: Callable[[str, Collection[Viewer]], Edition]
    """On a database thread. A `Refusal` that it raises is for all the viewers."""
    is_heavy: bool = False
    """It replays or searches, so it is read on a thread that rests between reads."""
    is_awaited: bool = True
    """The socket's later messages, moves among them, wait for its first reading."""
    intervals: int = 1
    """How many it rests between readings. More suits one that is long and always changing."""


def _standings(tournament_id: str, viewers: Collection[Viewer]) -> Edition:
    table = Field(open_or_get(tournament_id)).top()
    return Edition(table.tournament, deal_topic(table.tournament), dict.fromkeys(viewers, table))


def _club_table(club_id: str, viewers: Collection[Viewer]) -> Edition:
    daily_id, tables = read_tables(club_id, viewers)
    return Edition(club_id, deal_topic(daily_id), tables)


def _story(tournament_id: str, viewers: Collection[Viewer]) -> Edition:
    tournament = open_or_get(tournament_id)
    return Edition(tournament.id, deal_topic(tournament.id), stories_for(viewers, tournament))


def _tv(subject: str, viewers: Collection[Viewer]) -> Edition:
    if subject == tv.WHOLE_SITE:  # No deal has that id, so only the pulse has it read again.
        return Edition(subject, deal_topic(subject), tv.site_lineups(viewers))
    tournament = open_or_get(subject)
    lineups = tv.tournament_lineups(viewers, tournament)
    return Edition(tournament.id, deal_topic(tournament.id), lineups)


def _rivals(tournament_id: str, viewers: Collection[Viewer]) -> Edition:
    race = open_or_get(tournament_id)
    return Edition(race.id, deal_topic(race.id), rivals_for(viewers, race))


KINDS = {
    "club": Kind("club_standings", _club_table, is_heavy=True, is_awaited=False),
    "tournament": Kind("standings", _standings),
    "story": Kind("story", _story, is_heavy=True, is_awaited=False, intervals=3),
    "tv": Kind("tv", _tv, is_heavy=True, is_awaited=False),
    "rivals": Kind("rivals", _rivals, is_heavy=True, is_awaited=False),
}
"""By the field of a `watch` that names the subject."""
