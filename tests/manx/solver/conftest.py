import pytest

from manx.rulesets import RULESETS


@pytest.fixture(params=RULESETS)
def ruleset(request):
    return RULESETS[request.param]
