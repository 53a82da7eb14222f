"""This module draws small SVG charts. static/site/figures.css gives them their look."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from statistics import fmean
from typing import NamedTuple

from games.words.terms import signed

from . import svg
from .svg import Box

WIDTH, HEIGHT = 340, 170
_FRAME = Box(0, 0, WIDTH, HEIGHT)

BIN_WIDTH = 30
BINS_A_SIDE = 7
SMOOTHED_OVER = 5


class Bin(NamedTuple):
    label: str
    results: int
    is_win: bool
    is_marked: bool


def _bin_of(margin: int) -> int:
    """Return a margin's bin. Bin 0 holds the narrowest wins, and the outermost two have no end."""
    return max(-BINS_A_SIDE, min(BINS_A_SIDE - 1, (margin - 1) // BIN_WIDTH))


def margin_bins(counts: Mapping[int, int], marked: int | None) -> list[Bin]:
    results = dict.fromkeys(range(-BINS_A_SIDE, BINS_A_SIDE), 0)
    for margin, count in counts.items():
        results[_bin_of(margin)] += count
    marked_bin = None if marked is None else _bin_of(marked)
    return [Bin(_bin_label(i), count, i >= 0, i == marked_bin) for i, count in results.items()]


def _bin_label(index: int) -> str:
    low, high = signed(index * BIN_WIDTH + 1), signed((index + 1) * BIN_WIDTH)
    if index == -BINS_A_SIDE:
        return f"{high} eller mindre"
    return f"{low} eller mere" if index == BINS_A_SIDE - 1 else f"{low} til {high}"


def histogram(bins: Sequence[Bin], label: str) -> str:
    base, tallest = 130, 98
    step = WIDTH // len(bins)
    left = (WIDTH - step * len(bins)) // 2
    most = max(each.results for each in bins) or 1
    parts = []
    for index, each in enumerate(bins):
        x = left + index * step
        height = max(each.results * tallest // most, 2 if each.results else 0)
        parts.append(_bar(x + 1, base - height, step - 2, height, each.is_win))
        if each.is_marked:
            middle, top = x + step // 2, base - height
            parts.append(f'<path class="pointer" d="M{middle} {top - 2}l-6-9h12z"/>')
            parts.append(_text(middle, top - 15, "Dig", "strong"))
        if index and (index - BINS_A_SIDE) % 2 == 0:
            parts.append(_text(x, base + 16, signed((index - BINS_A_SIDE) * BIN_WIDTH)))
    parts += [
        _line(0, base, WIDTH, base),
        _text(WIDTH // 4, base + 35, "← Ida vandt"),
        _text(3 * WIDTH // 4, base + 35, "Ida tabte →"),
    ]
    return svg.drawing(_FRAME, parts, label=label, css="chart")


def margin_bars(margins: Sequence[int], label: str) -> str:
    """Draw one bar for each game, upward for a win and downward for a loss."""
    scale = _Scale(margins)
    step = min((WIDTH - scale.LEFT) // len(margins), 40)
    parts = scale.axes()
    for index, margin in enumerate(margins):
        top, bottom = sorted([scale.y(0), scale.y(margin)])
        x = scale.LEFT + index * step + 2
        parts.append(_bar(x, top, step - 4, max(bottom - top, 2), margin > 0))
    return svg.drawing(_FRAME, parts, label=label, css="chart")


def lead_line(
    leads: Sequence[int], marks: Mapping[int, str], flagged: Iterable[int], contest: str
) -> str:
    """Draw a lead move by move, with a named line at each mark and a ring at each flagged move."""
    label = (
        f"Forspringet gennem {contest}: mindst {signed(min(leads))}, "
        f"højst {signed(max(leads))} og til sidst {signed(leads[-1])} point."
    )
    height = 130
    scale = _Scale(leads, height)

    def x(index: int) -> int:
        return scale.LEFT + index * (WIDTH - scale.LEFT - 6) // max(len(leads) - 1, 1)

    points = " ".join(f"{x(index)},{scale.y(lead)}" for index, lead in enumerate(leads))
    parts = [
        *scale.axes(),
        *(_line(x(i), 4, x(i), height - 4, "now") for i in marks),
        *(_text(x(i) + 9, 9, name) for i, name in marks.items() if name),
        f'<polyline class="lead" points="{points}"/>',
        *(f'<circle class="flag" cx="{x(i)}" cy="{scale.y(leads[i])}" r="5"/>' for i in flagged),
    ]
    return svg.drawing(Box(0, 0, WIDTH, height), parts, label=label, css="chart")


def trend(percentages: Sequence[int], label: str) -> str:
    """Draw a dot for each percentage, and a line through their running mean."""
    left, top, span = _Scale.LEFT, _Scale.MARGIN, HEIGHT - 2 * _Scale.MARGIN
    lowest = min(50, *percentages) // 50 * 50

    def at(index: int, value: float) -> tuple[int, int]:
        x = left + (2 * index + 1) * (WIDTH - left) // (2 * len(percentages))
        return x, top + round((100 - value) * span / (100 - lowest))

    parts = []
    for value in (lowest, (lowest + 100) // 2, 100):
        y = at(0, value)[1]
        parts += [_line(left, y, WIDTH, y, "grid"), _text(left - 5, y + 4, f"{value} %", "end")]
    means = []
    for index, value in enumerate(percentages):
        parts.append('<circle class="lost" cx="{}" cy="{}" r="3"/>'.format(*at(index, value)))
        means.append(at(index, fmean(percentages[: index + 1][-SMOOTHED_OVER:])))
    points = " ".join(f"{x},{y}" for x, y in means)
    parts.append(f'<polyline class="trend" points="{points}"/>')
    return svg.drawing(_FRAME, parts, label=label, css="chart")


class _Scale:
    """A scale is a vertical axis that spans some values and zero."""

    LEFT, MARGIN = 42, 12

    def __init__(self, values: Sequence[int], height: int = HEIGHT) -> None:
        self.low = min(0, *values) // 50 * 50
        self.high = -(-max(1, *values) // 50) * 50
        self.span = height - 2 * self.MARGIN

    def y(self, value: int) -> int:
        return self.MARGIN + (self.high - value) * self.span // (self.high - self.low)

    def axes(self) -> list[str]:
        parts = []
        for value in {self.low, 0, self.high}:
            y = self.y(value)
            if value == 0 or abs(y - self.y(0)) >= 14:
                parts.append(_line(self.LEFT, y, WIDTH, y, "grid" if value else "axis"))
                parts.append(_text(self.LEFT - 5, y + 4, signed(value), "end"))
        return parts


def _bar(x: int, y: int, width: int, height: int, is_win: bool) -> str:
    css = "won" if is_win else "lost"
    return f'<rect class="{css}" x="{x}" y="{y}" width="{width}" height="{height}" rx="2"/>'


def _line(x1: int, y1: int, x2: int, y2: int, css: str = "axis") -> str:
    return f'<path class="{css}" d="M{x1} {y1}L{x2} {y2}"/>'


def _text(x: int, y: int, text: str, css: str = "") -> str:
    return f'<text class="{css}" x="{x}" y="{y}">{escape(text)}</text>'
