import pytest
import time_machine

from tests.tournaments.helpers import NOON


@pytest.fixture
def clock():
    """Time stands still at `NOON` until a test calls `shift` or `move_to`."""
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller
