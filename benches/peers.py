"""How to run satgrid and each peer on one file."""

import json
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import models

STATUSES = ("none", "unique", "multiple")
CSPUZ_STATUSES = {"No Answer": "none", "Unique": "unique", "Not unique": "multiple"}
# Those of a puzzle, and those of the solvers' competitions.
NORMAL_EXITS = (0, 1, 10, 20, 30)
HERE = Path(__file__).resolve().parent


@dataclass
class Timed:
    answers: list[str]
    seconds: float


@dataclass(frozen=True)
class Setup:
    satgrid: str
    # The peer's program, or the checkout of ISS.
    program: str
    files: tuple[Path, ...]


@dataclass
class Match:
    """One job for both sides."""

    ours: Callable[[], Timed]
    theirs: Callable[[], Timed]


def run(command: list[str], text: str = "") -> Timed:
    """The lines that a program prints, and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in NORMAL_EXITS:
        errors = [line for line in done.stderr.splitlines() if line.startswith("error")]
        raise models.UnsupportedError(errors[0] if errors else f"exit code {done.returncode}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Timed(done.stdout.splitlines(), seconds)


def matching(pattern: str, command: list[str], text: str = "") -> Timed:
    """Like `run`, with only the first group of each line that fits `pattern`."""
    timed = run(command, text)
    return Timed([found[1] for line in timed.answers if (found := re.search(pattern, line))], timed.seconds)


def solve(setup: Setup, source: Path | str) -> Timed:
    return matching(r'^{"status":"(\w+)', [setup.satgrid, "solve", "--json", "--threads", "1", str(source)])


def converted(setup: Setup, file: Path, form: str) -> list[str]:
    return run([setup.satgrid, "convert", "--to", form, str(file)]).answers


def classics(setup: Setup, file: Path) -> str:
    grids = converted(setup, file, "line")
    if any(len(grid) != 81 for grid in grids):
        raise models.UnsupportedError("this peer takes only 9x9 grids")
    return "\n".join(grids) + "\n"


def qqwing(setup: Setup, file: Path) -> Iterator[Match]:
    grids = classics(setup, file)

    def theirs() -> Timed:
        command = [setup.program, "--solve", "--count-solutions", "--nosolution"]
        timed = matching("(.*to the puzzle.*|not possible)", command, grids)
        words = [
            "unique" if "unique" in line else "none" if re.search(r"\bno", line) else "multiple"
            for line in timed.answers
        ]
        return Timed(words, timed.seconds)

    yield Match(partial(solve, setup, file), theirs)


def tdoku(setup: Setup, file: Path) -> Iterator[Match]:
    grids = classics(setup, file)

    def theirs() -> Timed:
        timed = matching(r":(\d):", [setup.program, "2"], grids)
        return Timed([STATUSES[int(count)] for count in timed.answers], timed.seconds)

    yield Match(partial(solve, setup, file), theirs)


def model(name: str, setup: Setup, file: Path) -> Iterator[Match]:
    sudokus = models.read(converted(setup, file, "text"))

    def theirs() -> Timed:
        start = time.process_time()
        answers = [STATUSES[models.COUNTERS[name](sudoku)] for sudoku in sudokus]
        return Timed(answers, time.process_time() - start)

    yield Match(partial(solve, setup, file), theirs)


def z3_smt(setup: Setup, file: Path) -> Iterator[Match]:
    verdicts = partial(matching, "^(sat|unsat|unknown)$")
    yield Match(partial(verdicts, [setup.satgrid, "smt", str(file)]), partial(verdicts, [setup.program, str(file)]))


def z3py(setup: Setup, file: Path) -> Iterator[Match]:
    """Scripts may print any of several models, so their output is not compared."""
    for_z3 = file.read_text().replace("from satgrid.z3", "from z3").replace("from satgrid import z3", "import z3")
    for_satgrid = re.sub("(?m)^import z3$", "from satgrid import z3", for_z3.replace("from z3 ", "from satgrid.z3 "))
    script = partial(matching, "(?!)()", [sys.executable, "-"])
    yield Match(partial(script, for_satgrid), partial(script, for_z3))


@cache
def iss_results(setup: Setup) -> dict[Path, str]:
    """One process takes all the files, so that it is warm."""
    command = ["node", "--single-threaded", str(HERE / "iss.mjs"), setup.program, *map(str, setup.files)]
    return dict(zip(setup.files, run(command).answers, strict=True))


def iss(setup: Setup, file: Path) -> Iterator[Match]:
    result = json.loads(iss_results(setup)[file])
    if "error" in result:
        raise models.UnsupportedError(result["error"])
    yield Match(partial(solve, setup, file), lambda: Timed([STATUSES[result["count"]]], result["seconds"]))


def cspuz(setup: Setup, file: Path) -> Iterator[Match]:
    """A process for each link."""

    def theirs(link: str) -> Timed:
        timed = matching("^Answer Status: (.*)", [setup.program, link])
        if not timed.answers:
            raise models.UnsupportedError(f"no answer to {link}")
        return Timed([CSPUZ_STATUSES[answer] for answer in timed.answers], timed.seconds)

    for link in re.findall(r"(?m)^http\S+", file.read_text()):
        yield Match(partial(solve, setup, link), partial(theirs, link))


def optimum(command: list[str]) -> Timed:
    """The verdict, after the best value if there is an objective."""
    timed = matching(r"((?<=^o )-?\d+|(?<=Optimal solution: )-?\d+|(?<=^s ).*)", command)
    return Timed(timed.answers[-2:], timed.seconds)


def minisat_plus(setup: Setup, file: Path) -> Iterator[Match]:
    yield Match(partial(optimum, [setup.satgrid, "sat", str(file)]), partial(optimum, [setup.program, str(file)]))


def cpsat(setup: Setup, file: Path) -> Iterator[Match]:
    if file.suffix != ".opb":
        yield from model("cpsat", setup, file)
        return

    def theirs() -> Timed:
        from ortools.sat.python import cp_model  # noqa: F401  Loading it is not timed.

        start = time.process_time()
        return Timed(models.optimise_with_cpsat(file.read_text()), time.process_time() - start)

    yield Match(partial(optimum, [setup.satgrid, "sat", str(file)]), theirs)


PEERS: dict[str, Callable[[Setup, Path], Iterator[Match]]] = {
    "qqwing": qqwing,
    "tdoku": tdoku,
    "cpsat": cpsat,
    "z3": partial(model, "z3"),
    "z3-fd": partial(model, "z3-fd"),
    "z3-smt": z3_smt,
    "z3py": z3py,
    "iss": iss,
    "cspuz": cspuz,
    "minisat+": minisat_plus,
}
