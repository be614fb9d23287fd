"""Prints a suite's figures, their geometric means, and how the engines compare."""

from collections.abc import Callable
from statistics import geometric_mean
from typing import Optional

from runners.bench.programs import Suite

Row = dict[str, Optional[float]]  # By engine; None where the program failed.


def with_mean(rows: dict[str, Row], engines: list[str]) -> dict[str, Row]:
    """An engine that failed anywhere has no mean: one over fewer programs would mislead."""
    counted = [row for name, row in rows.items() if not name.endswith("Latency")]
    columns = {engine: [row.get(engine) or 0 for row in counted] for engine in engines}
    means = {engine: geometric_mean(column) if all(column) else None
             for engine, column in columns.items()}
    return {**rows, "geometric mean": means}


def print_table(title: str, rows: dict[str, Row], engines: list[str],
                cell: Callable[[Row, str], str]) -> None:
    def print_line(label: str, cells: list[str]) -> None:
        print(f"{label:16}", *(text.rjust(max(len(engine), 8) + 1)
                               for text, engine in zip(cells, engines)))

    print(f"\n{title}")
    print_line("", engines)
    for name, row in rows.items():
        print_line(name, [cell(row, engine) for engine in engines])


def print_suite(suite: Suite, rows: dict[str, Row], engines: list[str]) -> None:
    first, *others = engines

    def figure(row: Row, engine: str) -> str:
        return f"{row[engine]:.0f}" if row.get(engine) else "-"

    def ratio(row: Row, engine: str) -> str:
        ours, theirs = row.get(first), row.get(engine)
        if not ours or not theirs:
            return "-"
        return f"{ours / theirs if suite.higher_is_better else theirs / ours:.2f}"

    rows = with_mean(rows, engines)
    better = "higher" if suite.higher_is_better else "lower"
    print_table(f"{suite.title}, {better} is better", rows, engines, figure)
    if others:
        print_table(f"Speed of {first} over each (above 1, {first} is faster)", rows, others, ratio)
