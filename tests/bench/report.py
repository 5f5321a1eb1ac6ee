"""Rows as they are measured, and the tables that sum them up."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

import peers
from cases import Case
from interfaces import MAIN
from jobs import PROBLEMS
from timing import Timing

Table = tuple[str, list[str], list[list[str]]]  # title, header, lines
HEADER = ["textbook", "time", "solve_us", "engine", "trip", "set-up", "peak MiB"]


@dataclass
class Row:
    case: Case
    who: str  # an interface of mazed, or a peer
    timing: Timing
    baseline: float | None  # the textbook's time, where it does the same work

    @property
    def trip(self) -> float | None:
        return self.baseline and self.baseline / self.timing.seconds

    @property
    def engine(self) -> float | None:
        return self.baseline and self.timing.engine and self.baseline / self.timing.engine

    def figures(self) -> list[str]:
        timing = self.timing
        return [duration(self.baseline), duration(timing.seconds), duration(timing.engine),
                times(self.engine), times(self.trip), duration(timing.set_up), peak([self])]


def rounded(value: float) -> str:
    """To two digits at least."""
    return f"{value:.{max(0, 1 - math.floor(math.log10(value)))}f}"


def duration(seconds: float | None) -> str:
    if not seconds:
        return ""
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{rounded(seconds * scale)} {unit}"


def times(ratio: float | None) -> str:
    return f"{rounded(ratio)}×" if ratio else ""


def mean(values: Iterable[float | None]) -> float | None:
    known = list(filter(None, values))
    return geometric_mean(known) if known else None


def mean_and_worst(ratios: Iterable[float | None]) -> list[str]:
    known = list(filter(None, ratios))
    return [times(mean(known)), times(min(known, default=None))]


def peak(rows: list[Row]) -> str:
    most = max(row.timing.megabytes or 0 for row in rows)
    return f"{most:.0f}" if most else ""


def line(name: object, who: str, figures: list[str]) -> str:
    return f"{name!s:46} {who:15}" + "".join(f"{figure:>10}" for figure in figures)


def grouped(rows: Iterable[Row], key: Callable[[Row], Any]) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def by_task(rows: list[Row]) -> Iterator[Table]:
    for size, sized in grouped(rows, lambda row: row.case.size).items():
        yield (f"mazed against textbook C, {size} size, JSON rows",
               ["task", "cases", "textbook", "round trip", "engine", "worst", "trip", "worst",
                "peak MiB"],
               [[task, str(len(group)), duration(mean(row.baseline for row in group)),
                 duration(mean(row.timing.seconds for row in group)),
                 *mean_and_worst(row.engine for row in group),
                 *mean_and_worst(row.trip for row in group), peak(group)]
                for task, group in grouped(sized, lambda row: row.case.task).items()])


def by_interface(rows: list[Row], main: dict[Case, Timing]) -> Table:
    groups = grouped(rows, lambda row: (row.case.size, row.who))
    return ("Other interfaces, against JSON rows on the same cases",
            ["interface", "size", "cases", "time", "JSON rows", "speed", "worst", "peak MiB"],
            [[who, size, str(len(group)), duration(mean(row.timing.seconds for row in group)),
              duration(mean(main[row.case].seconds for row in group)),
              *mean_and_worst(main[row.case].seconds / row.timing.seconds for row in group),
              peak(group)] for (size, who), group in groups.items()])


def by_peer(rows: list[Row], main: dict[Case, Timing]) -> Table:
    groups = grouped(rows, lambda row: (row.case.size, row.who, row.case.task))
    return ("mazed against its peers: their time, less set-up, over ours",
            ["peer", "task", "size", "cases", "set-up", "time", "engine", "worst", "trip", "worst"],
            [[who, task, size, str(len(group)), duration(mean(row.timing.set_up for row in group)),
              duration(mean(row.timing.seconds for row in group)),
              *mean_and_worst(row.timing.seconds / engine for row in group
                              if (engine := main[row.case].engine)),
              *mean_and_worst(row.timing.seconds / main[row.case].seconds for row in group)]
             for (size, who, task), group in sorted(groups.items())])


def side_by_side(rows: list[Row], main: dict[Case, Timing]) -> Table:
    tasks = {"numbers": ("binary-maze", "route", "regions"), "text": PROBLEMS,
             "two-threads": ("big-matrix",)}
    shown = [row for row in rows
             if row.case.size == "contest" and row.case.task in tasks.get(row.who, ())]
    return ("Numbers against strings, text against JSON, two threads against one",
            ["case", "interface", "time", "JSON rows, one thread", "difference", "speed"],
            [[str(row.case), row.who, duration(row.timing.seconds), duration(usual),
              f"{(row.timing.seconds - usual) * 1e3:+.2f} ms", times(usual / row.timing.seconds)]
             for row in sorted(shown, key=lambda row: row.who)
             for usual in [main[row.case].seconds]])


def worst(rows: list[Row], ratio: str) -> Table:
    ranked = sorted((row for row in rows if getattr(row, ratio) and row.case.size != "small"),
                    key=lambda row: getattr(row, ratio))
    return (f"The worst {ratio} ratios above small size", ["case", *HEADER[:5]],
            [[str(row.case), *row.figures()[:5]] for row in ranked[:10]])


def summary(rows: list[Row]) -> list[Table]:
    """Times and ratios of several cases are geometric means."""
    usual = [row for row in rows if row.who == MAIN]
    main = {row.case: row.timing for row in usual}
    others = [row for row in rows if row.who != MAIN and row.case in main]
    tables = [*by_task(usual),
              by_interface([row for row in others if row.who not in peers.NAMES], main),
              by_peer([row for row in others if row.who in peers.NAMES], main),
              side_by_side(others, main), worst(usual, "engine"), worst(usual, "trip")]
    return [table for table in tables if table[2]]


def render(table: Table, markdown: bool) -> str:
    title, header, lines = table
    if markdown:
        ruled = [header, ["---"] * len(header), *lines]
        return f"### {title}\n\n" + "".join(f"| {' | '.join(cells)} |\n" for cells in ruled)
    widths = [max(map(len, column)) for column in zip(header, *lines)]
    return f"{title}\n" + "".join(
        f"  {first:{widths[0]}}  " + "  ".join(map(str.rjust, rest, widths[1:])) + "\n"
        for first, *rest in [header, *lines])
