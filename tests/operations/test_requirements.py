import re
import tomllib

from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.processes import ROOT


def test_the_oldest_lock_holds_each_lower_bound_itself():
    lock = (ROOT / "requirements/oldest.txt").read_text()
    tried = dict(re.findall(r"^(\S+)==(\S+)", lock, re.MULTILINE))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for each in map(Requirement, project["dependencies"]):
        [bound] = [limit.version for limit in each.specifier if limit.operator == ">="]
        assert Version(tried[each.name]) == Version(bound), each.name
