from tests.guards.conftest import limits_on

__all__ = ["limits_on"]
