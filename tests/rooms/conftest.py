from tests.guards.conftest import limits_on
from tests.tournaments.conftest import clock

__all__ = ["clock", "limits_on"]
