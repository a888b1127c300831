import argparse
import resource
import shutil
import sys
import tempfile
from functools import partial
from statistics import median

from tests.faults.drill import Drill

RECOVERY_TARGET_SECONDS = 5

parser = argparse.ArgumentParser(prog="python -m tests.faults", description="Run a fault drill.")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--faults", type=int, default=100, help="at least this many")
parser.add_argument("--players", type=int, default=200, help="each has a watcher")
parser.add_argument("--clock", type=int, default=90, help="seconds for each tournament's games")
parser.add_argument("--one-process", action="store_true", help="SQLite, and no Redis")
parser.add_argument("--sabotage", action="store_true", help="acknowledge before the commit")
options = vars(parser.parse_args())

resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
folder = tempfile.mkdtemp(prefix="manx-drill-")
print(f"Logs are in {folder} until the drill has passed.")
faults = options.pop("faults")
drill = Drill(folder, **options).run(faults, report=partial(print, flush=True))

print(f"\n{'Fault':32}Times  Back in: median  slowest")
for name, seconds in sorted(drill.recoveries.items()):
    print(f"{name:32}{len(seconds):5}{median(seconds):15.1f} s{max(seconds):7.1f} s")
slow = [s for each in drill.recoveries.values() for s in each if s > RECOVERY_TARGET_SECONDS]
print(*drill.violations, sep="\n")
print(
    f"{drill.fault_count} faults, {drill.tournaments} tournaments, {drill.moves} moves answered,"
    f" {drill.frames} watched frames: {len(drill.violations)} violations,"
    f" {len(slow)} recoveries over {RECOVERY_TARGET_SECONDS} s."
)
if drill.violations or slow:
    sys.exit(1)
shutil.rmtree(folder)
