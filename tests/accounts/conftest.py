from tests.guards.conftest import limits_on  # noqa: F401
from tests.tournaments.conftest import clock  # noqa: F401
