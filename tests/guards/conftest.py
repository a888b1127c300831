import gc

import pytest

from common.guards.rates import RateLimit


@pytest.fixture
def limits_on(settings):
    """With every bucket full."""
    settings.RATE_LIMITS = True
    for each in gc.get_objects():
        if type(each) is RateLimit:
            each._full_at.clear()
