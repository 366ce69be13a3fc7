#!/usr/bin/env python3
"""Time satgrid beside a peer on any folder of puzzles.

    benches/compare.py qqwing|cpsat|z3|z3-fd|z3-smt FOLDER_OR_FILE...

qqwing (apt install qqwing) takes classic 9x9 grids. cpsat, z3 and z3-fd (pip install ortools
z3-solver) take sudokus with sums and cages, and z3-smt takes .smt2 files. A file that the peer
cannot take is skipped, with the reason.

Times are CPU time on one thread, the best of --runs, and include the proof of uniqueness but for
SMT-LIB. Programs are timed as whole processes, and Python models without Python's start-up.
The run fails if the two sides disagree on an answer.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import models

ROOT = Path(__file__).resolve().parent.parent
STATUSES = ("none", "unique", "multiple")


@dataclass
class Timed:
    answers: list[str]
    seconds: float


def run(command: list[str], text: str = "") -> Timed:
    """The lines that a program prints, and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 1):
        errors = [line for line in done.stderr.splitlines() if line.startswith("error")]
        raise models.UnsupportedError(errors[0] if errors else f"exit code {done.returncode}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Timed(done.stdout.splitlines(), seconds)


def time_script(command: list[str]) -> Timed:
    timed = run(command)
    verdicts = [line for line in timed.answers if line in ("sat", "unsat", "unknown")]
    return Timed(verdicts, timed.seconds)


def time_satgrid(satgrid: str, file: Path) -> Timed:
    timed = run([satgrid, "solve", "--json", "--threads", "1", str(file)])
    return Timed([json.loads(line)["status"] for line in timed.answers], timed.seconds)


def time_qqwing(grids: list[str]) -> Timed:
    if any(len(grid) != 81 for grid in grids):
        raise models.UnsupportedError("qqwing takes only 9x9 grids")
    command = ["qqwing", "--solve", "--count-solutions", "--nosolution"]
    timed = run(command, "\n".join(grids) + "\n")
    counts = [line for line in timed.answers if "to the puzzle" in line or "not possible" in line]
    answers = ["unique" if "unique" in line else "none" if " no" in line else "multiple" for line in counts]
    return Timed(answers, timed.seconds)


def time_model(count: Callable[[models.Sudoku], int], sudokus: list[models.Sudoku]) -> Timed:
    start = time.process_time()
    answers = [STATUSES[count(sudoku)] for sudoku in sudokus]
    return Timed(answers, time.process_time() - start)


def contestants(peer: str, satgrid: str, file: Path) -> tuple[Callable[[], Timed], Callable[[], Timed]]:
    """satgrid's run on the file, and the peer's. satgrid converts the file for the peer, untimed."""
    if (peer == "z3-smt") != (file.suffix == ".smt2"):
        raise models.UnsupportedError("z3-smt, and no other peer, takes .smt2 files")
    if peer == "z3-smt":
        return lambda: time_script([satgrid, "smt", str(file)]), lambda: time_script(["z3", str(file)])
    lines = run([satgrid, "convert", "--to", "line" if peer == "qqwing" else "text", str(file)]).answers
    if peer == "qqwing":
        return lambda: time_satgrid(satgrid, file), lambda: time_qqwing(lines)
    sudokus = models.read(lines)
    return lambda: time_satgrid(satgrid, file), lambda: time_model(models.COUNTERS[peer], sudokus)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("peer", choices=["qqwing", *models.COUNTERS, "z3-smt"])
    parser.add_argument("paths", type=Path, nargs="+", metavar="FOLDER_OR_FILE")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--satgrid", default=str(ROOT / "target/release/satgrid"), metavar="PROGRAM")
    arguments = parser.parse_args()
    listed = (sorted(path.rglob("*")) if path.is_dir() else [path] for path in arguments.paths)
    files = [file for group in listed for file in group if not file.is_dir() and file.suffix != ".answers"]

    def report(name: str, ours: float, theirs: float) -> None:
        print(f"{ours * 1e3:12.1f} {theirs * 1e3:12.1f} {theirs / ours:8.1f}x  {name}", flush=True)

    print(f"{'satgrid ms':>12} {arguments.peer + ' ms':>12} {'ratio':>9}")
    times: list[tuple[float, float]] = []
    for file in files:
        try:
            sides = contestants(arguments.peer, arguments.satgrid, file)
            ours, theirs = (
                min((side() for _ in range(arguments.runs)), key=lambda timed: timed.seconds) for side in sides
            )
        except models.UnsupportedError as reason:
            print(f"skipped {file}: {reason}", file=sys.stderr)
            continue
        if ours.answers != theirs.answers:
            sys.exit(f"{file}: satgrid and {arguments.peer} disagree")
        times.append((ours.seconds, theirs.seconds))
        report(str(file), *times[-1])
    if not times:
        sys.exit("no file could be compared")
    report("total", *map(sum, zip(*times, strict=True)))
    report("geometric mean", *map(statistics.geometric_mean, zip(*times, strict=True)))


if __name__ == "__main__":
    main()
