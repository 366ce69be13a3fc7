"""Sudokus with sums and cages as people model them in CP-SAT and in Z3, and OPB in CP-SAT."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations

CELL = re.compile(r"[A-I][1-9]")
ROW = re.compile(r"[.1-9 |]+")


class UnsupportedError(Exception):
    """The peer cannot take this file."""


@dataclass
class Sudoku:
    side: int
    # Cells are numbered in reading order. A given is a sum of one cell.
    sums: list[tuple[list[int], int]] = field(default_factory=list)
    cages: list[list[int]] = field(default_factory=list)

    def groups(self) -> list[list[int]]:
        """Every set of cells that differ."""
        side, cells = self.side, range(self.side**2)
        height = max(rows for rows in range(1, math.isqrt(side) + 1) if side % rows == 0)
        houses: list[Callable[[int], int]] = [
            lambda cell: cell // side,
            lambda cell: cell % side,
            lambda cell: cell // side // height * height + cell % side // (side // height),
        ]
        return self.cages + [
            [cell for cell in cells if house(cell) == number] for house in houses for number in range(side)
        ]

    def add(self, statement: str) -> None:
        left, _, total = statement.upper().partition("=")
        keyword = left.split()[0]
        terms = left.split()[1:] if keyword in ("CAGE", "DISTINCT") else left.replace(" ", "").split("+")
        if not all(map(CELL.fullmatch, terms)) or not (total.strip() or "0").isdigit():
            raise UnsupportedError(f"`{statement}` is not modelled")
        cells = [(ord(term[0]) - ord("A")) * self.side + int(term[1]) - 1 for term in terms]
        if keyword in ("CAGE", "DISTINCT"):
            self.cages.append(cells)
        if total:
            self.sums.append((cells, int(total)))


def read(lines: list[str]) -> list[Sudoku]:
    """The puzzles in what `satgrid convert --to text` prints."""
    sudokus: list[Sudoku] = []
    marks = ""
    for line in lines:
        if ROW.fullmatch(line):
            row = re.sub("[ |]", "", line)
            marks += row
            if len(marks) == len(row) ** 2:
                givens = [([cell], int(mark)) for cell, mark in enumerate(marks) if mark != "."]
                sudokus.append(Sudoku(len(row), givens))
                marks = ""
        elif line.strip("-+ ") and line != "sudoku" and not line.startswith(("#", "read ")):
            if marks or not sudokus:
                raise UnsupportedError("only sudokus of up to 9x9 are modelled")
            sudokus[-1].add(line)
    return sudokus


def count_with_cpsat(sudoku: Sudoku) -> int:
    """0, 1, or 2 for more. Without its linear relaxation CP-SAT is faster on these."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    digits = [model.new_int_var(1, sudoku.side, f"cell {cell}") for cell in range(sudoku.side**2)]
    for group in sudoku.groups():
        model.add_all_different([digits[cell] for cell in group])
    for cells, total in sudoku.sums:
        model.add(sum(digits[cell] for cell in cells) == total)
    found: list[None] = []

    class Tally(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            found.append(None)
            if len(found) > 1:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.parse_text_format("num_workers: 1 linearization_level: 0 enumerate_all_solutions: true")
    solver.solve(model, Tally())
    return min(len(found), 2)


def count_with_z3(sudoku: Sudoku, logic: str | None) -> int:
    """The usual script: an integer per cell, and `!=` between cells that see each other."""
    import z3  # type: ignore[import-untyped]

    solver = z3.SolverFor(logic) if logic else z3.Solver()
    digits = [z3.Int(f"cell {cell}") for cell in range(sudoku.side**2)]
    for digit in digits:
        solver.add(digit >= 1, digit <= sudoku.side)
    for group in sudoku.groups():
        solver.add(*(digits[a] != digits[b] for a, b in combinations(group, 2)))
    for cells, total in sudoku.sums:
        solver.add(sum(digits[cell] for cell in cells) == total)
    for found in range(2):
        if solver.check() != z3.sat:
            return found
        solution = solver.model()
        solver.add(z3.Or(*(digit != solution[digit] for digit in digits)))
    return 2


def optimise_with_cpsat(opb: str) -> list[str]:
    """The best value, if there is an objective, and the verdict. It takes no products and no `~`."""
    from ortools.sat.python import cp_model

    if re.search(r"~|x\d+ +x", opb):
        raise UnsupportedError("only linear OPB without `~` is modelled")
    model = cp_model.CpModel()
    variables = {name: model.new_bool_var(name) for name in dict.fromkeys(re.findall(r"x\d+", opb))}
    for statement in re.sub(r"(?m)^\*.*", "", opb).split(";")[:-1]:
        total = sum(int(weight) * variables[name] for weight, name in re.findall(r"([+-]?\d+) +(x\d+)", statement))
        if "min:" in statement:
            model.minimize(total)
        else:
            bound = int(statement.partition("=")[2])
            model.add(total >= bound if ">=" in statement else total == bound)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if solver.solve(model) == cp_model.INFEASIBLE:
        return ["UNSATISFIABLE"]
    return [str(round(solver.objective_value)), "OPTIMUM FOUND"] if "min:" in opb else ["SATISFIABLE"]


COUNTERS: dict[str, Callable[[Sudoku], int]] = {
    "cpsat": count_with_cpsat,
    "z3": lambda sudoku: count_with_z3(sudoku, None),
    "z3-fd": lambda sudoku: count_with_z3(sudoku, "QF_FD"),
}
