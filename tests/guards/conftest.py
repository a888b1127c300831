import gc

import pytest
from django.urls import get_resolver

import live.limits  # noqa: F401  No view imports these.
from common.guards.rates import RateLimit
from operations.serving import read_budget  # noqa: F401

get_resolver().check()  # Imports every view, and so every limit.
_LIMITS = [each for each in gc.get_objects() if type(each) is RateLimit]


@pytest.fixture
def limits_on(settings):
    """With every bucket full."""
    settings.RATE_LIMITS = True
    for each in _LIMITS:
        each._full_at.clear()
