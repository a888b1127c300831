import json
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from manx.board import Board
from manx.deal import clean_seed
from manx.errors import InvalidInput
from manx.rulesets import MANX, RULESETS
from manx.solver import SOLVE_BUDGET, Verdict, shorten, solve


class Command(BaseCommand):
    help = "Say whether a deal can be won by a player who knows the stock, and how."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("seeds", nargs="*", metavar="SEED")
        parser.add_argument("--file", help="read more seeds, one to a line; - is standard input")
        parser.add_argument("--ruleset", choices=RULESETS, default=MANX.name)
        parser.add_argument(
            "--budget",
            type=int,
            default=SOLVE_BUDGET,
            help="positions to try before answering unknown (default: %(default)s)",
        )
        parser.add_argument("--shorten", action="store_true", help="look for a shorter line too")
        parser.add_argument("--json", action="store_true", help="one JSON object to a line")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["budget"] < 1:
            raise CommandError("The budget is a number of positions, 1 or more.")
        seeds = [_checked(seed, f"Seed {n}") for n, seed in enumerate(options["seeds"], 1)]
        if options["file"]:
            seeds += _read_seeds(options["file"])
        if not seeds:
            raise CommandError("Give a seed, or --file with one to a line.")

        ruleset = RULESETS[options["ruleset"]]
        is_batch = len(seeds) > 1 or bool(options["file"])
        written = _as_json if options["json"] else _in_words
        verdicts: Counter[Verdict] = Counter()
        # With None, tqdm draws only on a terminal.
        for seed in tqdm(seeds, unit="deal", leave=False, disable=None if is_batch else True):
            board = Board.from_seed(seed)
            verdict, line, _ = solve(ruleset, board, options["budget"])
            if line and options["shorten"]:
                line = shorten(ruleset, board, line)
            verdicts[verdict] += 1
            with tqdm.external_write_mode():
                self.stdout.write(
                    written(verdict, list(map(str, line)), seed if is_batch else None)
                )
        if is_batch:
            summary = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict)
            self.stderr.write(summary, style_func=str)


def _as_json(verdict: Verdict, moves: list[str], seed: str | None) -> str:
    return json.dumps({**({"seed": seed} if seed else {}), "verdict": verdict, "moves": moves})


def _in_words(verdict: Verdict, moves: list[str], seed: str | None) -> str:
    outcome = f"{verdict} in {len(moves)} moves" if moves else verdict
    if seed:
        return f"{seed}: {outcome}"
    return f"{outcome}\n{' '.join(moves)}".strip()


def _read_seeds(name: str) -> list[str]:
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise CommandError(f"{name} is not UTF-8 text.") from error
    lines = enumerate(text.splitlines(), 1)
    return [_checked(line, f"{name}, line {number}") for number, line in lines if line.strip()]


def _checked(seed: str, place: str) -> str:
    try:
        return clean_seed(seed)
    except InvalidInput as error:
        raise CommandError(f"{place}: {error}") from error
