"""The geometry of a match's chart of running totals, in percent from the top left."""

from dataclasses import dataclass

from chaguan.archive.matches.sheets import Sheet

_LABEL_HEIGHT = 12


@dataclass(frozen=True)
class Chart:
    lines: list[str]  # for each column, as the `points` of an SVG polyline
    rules: list[tuple[int, str]]  # zero and the extremes, each with its height


def chart_of(sheet: Sheet) -> Chart | None:
    steps = [[], *(line.running for line in sheet.lines)]
    reached = {0, *(total for step in steps for total in step)}
    low, high = min(reached), max(reached)
    if len(sheet.lines) < 2 or low == high:
        return None

    def height(total: int) -> str:
        return f"{100 * (high - total) / (high - low):.1f}"

    def line(column: int) -> str:
        totals = (step[column] if column < len(step) else 0 for step in steps)
        return " ".join(f"{100 * n / len(sheet.lines):.1f},{height(total)}" for n, total in enumerate(totals))

    extremes = [total for total in (high, low) if 100 * abs(total) >= _LABEL_HEIGHT * (high - low)]
    return Chart(
        [line(row.column) for row in sheet.players], [(each, height(each)) for each in (0, *extremes)]
    )
