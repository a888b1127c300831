from tests.tournaments.conftest import clock  # noqa: F401
