import pytest

from tests.clubs.helpers import found
from tests.tournaments.conftest import clock  # noqa: F401


@pytest.fixture
def club(clock, alice, bob):  # noqa: F811
    """Founded by alice on Monday 10 March 2031, three weeks before its clocks go forward."""
    return found(alice, bob, time_zone="Europe/London")
