import argparse
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from operations.serving.listening import allow_many_sockets
from tests.faults.drill import Drill
from tests.faults.floods import drill as floods
from tests.faults.floods.kinds import FLOODS

RECOVERY_TARGET_SECONDS = 5


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.faults", description="Run the fault drill, and then the floods."
    )
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--faults", type=int, default=100, help="at least this many")
    add("--players", type=int, default=200, help="each has a watcher")
    add("--clock", type=int, default=90, help="seconds for each tournament's games")
    add("--one-process", action="store_true", help="SQLite, and no Redis")
    add("--sabotage", action="store_true", help="acknowledge before the commit")
    add("--floods", nargs="*", choices=FLOODS, help="only the floods: these, or all")
    add("--cluster", action="store_true", help="every flood on PostgreSQL and Redis")
    options = vars(parser.parse_args())
    names, on_cluster = options.pop("floods"), options.pop("cluster")

    allow_many_sockets()
    folder = Path(tempfile.mkdtemp(prefix="manx-drill-"))
    print(f"Logs are in {folder} until the drill has passed.")
    if names is None and not survives_faults(folder, **options):
        sys.exit(1)
    if not survives_floods(folder, names or FLOODS, on_cluster):
        sys.exit(1)
    shutil.rmtree(folder)


def survives_faults(folder, faults, **options):
    drill = Drill(folder, **options).run(faults, report=partial(print, flush=True))
    print(f"\n{'Fault':32}Times  Back in: median  slowest")
    for name, seconds in sorted(drill.recoveries.items()):
        print(f"{name:32}{len(seconds):5}{median(seconds):15.1f} s{max(seconds):7.1f} s")
    slow = [s for each in drill.recoveries.values() for s in each if s > RECOVERY_TARGET_SECONDS]
    print(*drill.violations, sep="\n")
    print(
        f"{drill.fault_count} faults, {drill.tournaments} tournaments,"
        f" {drill.moves} moves answered, {drill.frames} watched frames:"
        f" {len(drill.violations)} violations,"
        f" {len(slow)} recoveries over {RECOVERY_TARGET_SECONDS} s."
    )
    return not drill.violations and not slow


def survives_floods(folder, names, on_cluster):
    print(floods.HEADING)
    reports = []
    for name in names:
        reports.append(floods.run(name, folder / name, on_cluster=on_cluster))
        print(reports[-1], flush=True)
    return not any(report.violations for report in reports)


if __name__ == "__main__":
    main()
