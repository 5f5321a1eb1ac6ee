"""One question for one endpoint, in each form that a contestant reads."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grids import WALL, Array

PROBLEMS = ("corn-maze", "portal-maze", "duel-maze", "binary-maze")


def nothing() -> Array:
    return np.zeros((0, 2), int)


@dataclass(frozen=True)
class Job:
    endpoint: str
    cells: Array
    starts: Array = field(default_factory=nothing)  # also the binary maze's queries
    goals: Array = field(default_factory=nothing)
    portals: Array = field(default_factory=nothing)  # entrance, exit, entrance, ...
    diagonal: bool = False
    weighted: bool = False
    recipe: tuple[int, int, int] = (0, 0, 0)  # libmaze's kind, style and seed

    @property
    def walls(self) -> Array:
        return self.cells == WALL

    @property
    def costs(self) -> Array:
        """Of entering each cell; infinite for walls."""
        return np.where(self.walls, np.inf, self.cells - ord("0") if self.weighted else 1.0)

    @property
    def plain(self) -> bool:
        return not self.weighted and not len(self.portals)

    @property
    def rule(self) -> str:
        return "no_walls" if self.diagonal else "never"

    def packed(self) -> bytes:
        """For the C and JavaScript contestants: job_head of stopwatch.h, the points, the cells."""
        head = [*self.cells.shape[::-1], self.diagonal, self.weighted,
                len(self.starts), len(self.goals), len(self.portals) // 2, *self.recipe]
        numbers = np.r_[head, self.starts.ravel(), self.goals.ravel(), self.portals.ravel()]
        return numbers.astype(np.int32).tobytes() + self.cells.tobytes()

    def lines(self) -> bytes:
        return np.pad(self.cells, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()

    def rows(self) -> bytes:
        return b'["' + b'","'.join(self.lines().split()) + b'"]'

    def numbers(self) -> bytes:
        wall, ground = (b"0", b"1") if self.weighted else (b"1", b"0")
        spread = np.full((len(self.cells), 2 * self.cells.shape[1] - 1), ord(","), np.uint8)
        spread[:, ::2] = self.cells
        digits = b"],[".join(map(bytes, spread)).translate(bytes.maketrans(b"#.", wall + ground))
        return b"[[" + digits + b"]]"

    def question(self) -> dict[str, Any]:
        return QUESTIONS[self.endpoint](self.starts.tolist(), self.goals.tolist())

    def body(self, grid: bytes, fields: dict[str, Any]) -> bytes:
        """JSON with this spelling of the grid, the rest of the ground, and the fields."""
        any_grid = self.endpoint not in PROBLEMS
        ground = {
            "portals": [{"from": entrance, "to": exit} | ({"cost": 1} if any_grid else {})
                        for entrance, exit in self.portals.reshape(-1, 2, 2).tolist()],
            "legend": self.weighted and "costs",
            "diagonal": self.diagonal and self.rule,
        }
        rest = {name: value for name, value in ground.items() if value} | fields
        return b'{"grid":' + grid + (b"," + compact(rest)[1:] if rest else b"}")

    def judge_text(self) -> bytes:
        height, width = self.cells.shape
        second, tail = width, ""
        if self.endpoint == "binary-maze":
            second, tail = len(self.starts), judge_lines(self.starts, 1)
        if self.endpoint == "portal-maze":
            tail = f"{len(self.portals) // 2}\n"
            tail += judge_lines(self.portals, 2) + judge_lines(self.goals, 1)
        return f"{height} {second}\n".encode() + self.lines() + tail.encode()

    def answer_in(self, reply: dict[str, Any]) -> Array:
        """The numbers of a JSON reply that every contestant must agree on."""
        if self.endpoint == "chokepoints":
            return np.reshape(reply["cells"], (-1, 2)) @ [1, self.cells.shape[1]]
        if self.endpoint == "routes":
            found = [route["distance"] for route in reply["routes"]]
        else:
            found = next(reply[name] for name in ("duels", "sizes", "distances", "distance")
                         if name in reply)
        return np.nan_to_num(np.array(found, float).ravel(), nan=np.inf)


def compact(document: object) -> bytes:
    return json.dumps(document, separators=(",", ":")).encode()


def judge_lines(points: Array, in_a_line: int) -> str:
    lines = (points[:, ::-1] + 1).reshape(-1, 2 * in_a_line).tolist()
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


QUESTIONS: dict[str, Callable[[list[Any], list[Any]], dict[str, Any]]] = {
    "corn-maze": lambda starts, goals: {},
    "portal-maze": lambda starts, goals: {"goal": goals[0]},
    "duel-maze": lambda starts, goals: {},
    "binary-maze": lambda starts, goals: {"queries": starts},
    "route": lambda starts, goals: {"start": starts[0], "goal": goals[0]},
    "routes": lambda starts, goals: {"pairs": list(zip(starts, goals)), "path": "corners"},
    "matrix": lambda starts, goals: {"sources": starts, "targets": goals},
    "field": lambda starts, goals: {"starts": starts},
    "regions": lambda starts, goals: {"labels": False},
    "chokepoints": lambda starts, goals: {"starts": starts, "goals": goals},
}
