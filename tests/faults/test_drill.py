"""The short forms. How soon service is back is for `make drill` to judge, not a test."""

import time

import pytest

from tests.faults import faults
from tests.faults.drill import Drill

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


@pytest.mark.usefixtures("postgresql", "redis")
def test_a_cluster_loses_nothing_to_one_fault_of_each_kind(tmp_path):
    drill = Drill(tmp_path, seed=1, players=20, clock=45).run(1)
    assert drill.violations == []
    assert len(drill.recoveries) == len(faults.ON_A_CLUSTER) + 1
    assert drill.moves > 100


def test_one_process_loses_nothing_to_kills_and_a_full_disk(tmp_path):
    drill = Drill(tmp_path, seed=1, players=20, clock=20, one_process=True).run(1)
    assert drill.violations == []
    assert {"kill web", "fill disk"} <= drill.recoveries.keys()
    assert drill.moves > 20


def test_the_checker_fails_when_the_acknowledgement_comes_before_the_commit(tmp_path):
    drill = Drill(tmp_path, seed=1, players=20, clock=20, one_process=True, sabotage=True)
    drill.menu = [lambda drill: time.sleep(2), faults.kill_web]
    found = "\n".join(drill.run(4).violations)
    assert "acknowledged move" in found
    assert "that is not stored" in found
