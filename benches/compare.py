#!/usr/bin/env python3
"""Time satgrid beside a peer on any puzzles.

    benches/compare.py PEER FOLDER_OR_FILE... [--program PATH]

PEER        takes                       needs
qqwing      classic 9x9 grids           apt install qqwing
tdoku       the same                    --program: its example/solve.c, compiled
cpsat       sudokus with sums; OPB      pip install ortools
z3, z3-fd   sudokus with sums           pip install z3-solver
z3-smt      SMT-LIB                     apt install z3
z3py        Python scripts              pip install z3-solver .
iss         its strings; killers        Node.js, and --program: a checkout of it
cspuz       lists of puzz.link links    --program: its run_solver
minisat+    OPB                         apt install minisat+

Times are CPU time on one thread, the best of --runs, and include the proof of uniqueness but for
SMT-LIB and OPB. Programs are timed as whole processes, and Python models and ISS without start-up.
A file that the peer cannot take is skipped, with the reason. The run fails if the two disagree.
"""

import argparse
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from models import UnsupportedError
from peers import HERE, PEERS, Setup, Timed

# A longer run varies little, and is not repeated.
LONG_SECONDS = 1.0


def best_of(runs: int, side: Callable[[], Timed]) -> Timed:
    first = side()
    others = [side() for _ in range(runs - 1) if first.seconds < LONG_SECONDS]
    return min([first, *others], key=lambda timed: timed.seconds)


def report(name: str, ours: float, theirs: float) -> None:
    print(f"{ours * 1e3:12.1f} {theirs * 1e3:12.1f} {theirs / ours:8.2f}x  {name}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("peer", choices=PEERS, metavar="PEER")
    parser.add_argument("paths", type=Path, nargs="+", metavar="FOLDER_OR_FILE")
    parser.add_argument("--program", metavar="PATH")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--satgrid", default=str(HERE.parent / "target/release/satgrid"), metavar="PROGRAM")
    arguments = parser.parse_args()
    listed = (sorted(path.rglob("*")) if path.is_dir() else [path] for path in arguments.paths)
    files = tuple(file for group in listed for file in group if not file.is_dir() and file.suffix != ".answers")
    setup = Setup(arguments.satgrid, arguments.program or arguments.peer.removesuffix("-smt"), files)

    print(f"{'satgrid ms':>12} {arguments.peer + ' ms':>12} {'ratio':>9}")
    times: list[tuple[float, float]] = []
    for file in files:
        try:
            matches = PEERS[arguments.peer](setup, file)
            results = [
                (best_of(arguments.runs, match.ours), best_of(arguments.runs, match.theirs)) for match in matches
            ]
        except UnsupportedError as reason:
            print(f"skipped {file}: {reason}", file=sys.stderr)
            continue
        if any(ours.answers != theirs.answers for ours, theirs in results):
            sys.exit(f"{file}: satgrid and {arguments.peer} disagree")
        if results:
            times.append((sum(ours.seconds for ours, _ in results), sum(theirs.seconds for _, theirs in results)))
            report(str(file), *times[-1])
    if not times:
        sys.exit("no file could be compared")
    report("total", *map(sum, zip(*times, strict=True)))
    report("geometric mean", *map(statistics.geometric_mean, zip(*times, strict=True)))


if __name__ == "__main__":
    main()
