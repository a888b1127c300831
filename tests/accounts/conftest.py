from tests.guards.conftest import limits_on  # noqa: F401
