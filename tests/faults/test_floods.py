import pytest

from operations.serving.listening import allow_many_sockets
from tests.faults.floods import drill
from tests.faults.floods.kinds import FLOODS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", FLOODS)
def test_bystanders_notice_nothing(request, tmp_path, name):
    if FLOODS[name][1]:
        request.getfixturevalue("postgresql")
        request.getfixturevalue("redis")
    allow_many_sockets()
    report = drill.run(name, tmp_path)
    assert not report.violations, str(report)
