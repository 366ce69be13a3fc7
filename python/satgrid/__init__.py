"""Ask satgrid about a puzzle. `satgrid.z3` runs z3py scripts.

Each question takes the text of one puzzle, in any form that the command reads, and returns an
`Answer`. Keyword arguments are the command's options: `timeout=5`, `rule="anti-knight"`, `first=True`.
"""

from __future__ import annotations

from ._command import find_command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Answer", "Error", "candidates", "convert", "count", "explain", "generate", "hint", "solve"]

_FIELDS = [
    "status",
    "solution",
    "edges",
    "values",
    "read",
    "differing",
    "skipped",
    "stats",
    "count",
    "exact",
    "candidates",
    "conflict",
    "repairs",
    "rule",
    "open",
    "suggested",
    "redundant",
    "puzzle",
    "seed",
    "steps",
    "difficulty",
    "objective",
    "optimal",
]
# Exit codes that come with an answer: done, no solution, and undecided.
_ANSWERED = (0, 1, 3)


class Error(Exception):
    """Bad input or usage, with satgrid's message."""


class Answer:
    """The fields of the command's JSON, as attributes. One that does not apply is None."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)

    def __getattr__(self, name: str) -> Any:
        if name not in _FIELDS:
            raise AttributeError(name)
        return None

    def __repr__(self) -> str:
        return "Answer(" + ", ".join(f"{name}={value!r}" for name, value in vars(self).items()) + ")"


def _run(command: list[str], text: str, options: dict[str, Any]) -> str:
    import subprocess

    flags = []
    for name, given in options.items():
        flag = "--" + name.replace("_", "-")
        for value in given if isinstance(given, (list, tuple)) else [given]:
            if value is not None and value is not False:
                flags.append(flag if value is True else f"{flag}={value}")
    arguments = [find_command(), command[0], *flags, *command[1:]]
    done = subprocess.run(arguments, input=text, capture_output=True, check=False, encoding="utf-8")
    if done.returncode not in _ANSWERED or not done.stdout:
        raise Error(done.stderr.strip().removeprefix("error: "))
    return done.stdout


def _ask(command: list[str], text: str, options: dict[str, Any]) -> Answer:
    import json

    lines = _run(command, text, {**options, "json": True}).removesuffix("\n").split("\n")
    if len(lines) > 1:
        raise Error(f"this has {len(lines)} answers; ask for one at a time")
    return Answer(json.loads(lines[0]))


def solve(text: str, **options: Any) -> Answer:
    """Solves a puzzle, and decides whether the solution is unique."""
    return _ask(["solve"], text, options)


def count(text: str, **options: Any) -> Answer:
    """Counts the solutions."""
    return _ask(["count"], text, options)


def candidates(text: str, **options: Any) -> Answer:
    """The digits that each cell has in some solution."""
    return _ask(["candidates"], text, options)


def explain(text: str, **options: Any) -> Answer:
    """Why a puzzle is broken, where it is loose, or which clues are spare."""
    return _ask(["explain"], text, options)


def hint(text: str, **options: Any) -> Answer:
    """The easiest next step, or with `all=True` the whole path."""
    return _ask(["hint"], text, options)


def generate(kind: str, **options: Any) -> Answer:
    """Makes a puzzle with one solution. Its text is the answer's `puzzle`."""
    return _ask(["generate", "--", kind], "", options)


def convert(text: str, to: str, **options: Any) -> str:
    """A puzzle in another form, such as "text", "link" or "svg"."""
    return _run(["convert"], text, {**options, "to": to})
