"""One SVG chart: each contestant's speed over the textbook's, on a logarithmic scale."""

import math
from collections.abc import Iterator

import peers
from cases import MOVING_AI
from interfaces import MAIN
from jobs import PROBLEMS
from report import Row, grouped, mean, times

Bars = list[tuple[str, str, float]]  # label, style, ratio

PANELS = (  # title, tasks, diagonal
    ("The four problems", PROBLEMS, False),
    ("One route, four moves", ("route",), False),
    ("One route, eight moves", ("route",), True),
    ("A distance field, four moves", ("field",), False),
    ("Regions", ("regions",), False),
    ("A batch on a stored map, four moves", ("stored-routes",), False),
    ("A batch on a stored map, eight moves", ("stored-routes",), True),
)
WIDTH, LEFT, RIGHT, TOP, LINE = 760, 170, 700, 84, 19

# The chart brings its own background, so that it reads on a page of either shade.
STYLE = """
text { font: 12px system-ui, sans-serif; fill: #1f2328 }
.title { font-weight: 600; font-size: 13px } .page { fill: #fff }
.rule { stroke: #8884 } .par { stroke: #888 }
.engine { fill: #0b62c4 } .trip { fill: #5aa9f5 } .peer { fill: #8c959f }
@media (prefers-color-scheme: dark) { text { fill: #e6edf3 } .page { fill: #0d1117 } }
"""


def panel(rows: list[Row]) -> tuple[int, Bars]:
    """Over the cases that every contestant shown has answered. One with under half is not shown."""
    contestants = grouped(rows, lambda row: row.who)
    usual = contestants.get(MAIN, [])
    shown = [who for who in peers.NAMES if 2 * len(contestants.get(who, [])) >= len(usual) > 0]
    common = set.intersection(*({row.case for row in contestants[who]} for who in (MAIN, *shown)))

    def ratio(who: str, name: str) -> float:
        return mean(getattr(row, name) for row in contestants[who] if row.case in common) or 1

    return len(common), [
        ("mazed, engine", "engine", ratio(MAIN, "engine")),
        ("mazed, over HTTP", "trip", ratio(MAIN, "trip")),
        *sorted(((who, "peer", ratio(who, "trip")) for who in shown), key=lambda bar: -bar[2])]


def panels(rows: list[Row]) -> Iterator[tuple[str, Bars]]:
    for title, tasks, diagonal in PANELS:
        fitting = [row for row in rows if row.case.task in tasks and row.case.diagonal == diagonal]
        sized = grouped(fitting, lambda row: row.case.size)
        for size, note in (MOVING_AI, "Moving AI"), ("contest", "contest size"), ("small", "small"):
            count, bars = panel(sized[size])
            if count:
                yield f"{title} ({note}, {count} {'case' if count == 1 else 'cases'})", bars
                break


def text(x: float, y: float, words: str, anchor: str = "start", style: str = "label") -> str:
    return f'<text x="{x:.0f}" y="{y}" text-anchor="{anchor}" class="{style}">{words}</text>'


def chart(rows: list[Row]) -> str:
    drawn = list(panels(rows))
    powers = [math.log10(ratio) for _, bars in drawn for _, _, ratio in bars]
    least, most = math.floor(min(0, -1, *powers) - 0.3), math.ceil(max(0, 1, *powers))

    def x_of(power: float) -> float:
        return LEFT + (RIGHT - LEFT) * (power - least) / (most - least)

    parts = [text(16, 24, "Speed as a multiple of textbook C: further right is faster",
                  style="title"),
             text(16, 42, "One thread, geometric means, logarithmic scale. "
                          "Peers run in their own process, and set-up is not counted.")]
    parts += [text(x_of(power), TOP - 16, f"{10 ** power:g}×", "middle")
              for power in range(least, most + 1)]
    y = TOP + 8
    for title, bars in drawn:
        parts.append(text(16, y, title, style="title"))
        parts += [f'<path d="M{x_of(power):.0f} {y + 6}v{LINE * len(bars) + 2}" '
                  f'class="{"rule" if power else "par"}"/>' for power in range(least, most + 1)]
        for label, style, ratio in bars:
            y += LINE
            left, right = sorted((x_of(0), x_of(math.log10(ratio))))
            parts += [text(LEFT - 16, y, label, "end"),
                      f'<rect x="{left:.1f}" y="{y - 11}" width="{right - left:.1f}" height="13" '
                      f'class="{style}"/>',
                      text(right + 5, y, times(ratio)) if ratio >= 1 else
                      text(left - 5, y, times(ratio), "end")]
        y += LINE + 10
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y}" width="{WIDTH}" '
        'role="img"><title>Speed of mazed and its peers</title>', f"<style>{STYLE}</style>",
        f'<rect width="{WIDTH}" height="{y}" rx="6" class="page"/>', *parts, "</svg>\n"])
