"""A club's table on today's daily, for each of its watchers."""

from collections.abc import Collection

from clubs import selectors
from clubs.table import Table
from common.errors import NotFound
from tournaments.schedule import todays_daily
from tournaments.shapes import StandingsPage


def read_tables(
    club_id: str, viewers: Collection[int | None]
) -> tuple[str, dict[int | None, StandingsPage | NotFound]]:
    """The daily's id, and the first page for each who may see the club just now."""
    club, allowed = selectors.get_club_for(club_id, viewers)
    daily = todays_daily()
    pages = Table(club, daily).pages(allowed)
    return daily.id, {each: pages.get(each) or selectors.no_such_club() for each in viewers}
