"""Tables of figures: their geometric means, how the engines compare, and their printing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import geometric_mean
from typing import Optional

Row = dict[str, Optional[float]]  # By engine; absent where the program failed.
MEAN = "geometric mean"


@dataclass
class Table:
    title: str
    rows: dict[str, Row] = field(default_factory=dict)
    higher_is_better: bool = False

    def add_mean(self, engines: list[str]) -> None:
        counted = [row for name, row in self.rows.items() if not name.endswith("Latency")]
        self.rows[MEAN] = {engine: geometric_mean(row[engine] for row in counted)
                           for engine in engines}

    def add_best(self, name: str, engines: list[str]) -> None:
        best = max if self.higher_is_better else min
        for row in self.rows.values():
            row[name] = best(row[engine] for engine in engines)

    def advantage(self, row: Row, engine: str, other: str) -> Optional[float]:
        """Above 1 where `engine` did better than `other`."""
        ours, theirs = row.get(engine), row.get(other)
        if not ours or not theirs:
            return None
        return ours / theirs if self.higher_is_better else theirs / ours


def print_columns(title: str, table: Table, engines: list[str],
                  cell: Callable[[Row, str], Optional[float]]) -> None:
    width = max([16, *map(len, table.rows)])

    def print_line(label: str, cells: list[str]) -> None:
        print(label.ljust(width), *(text.rjust(max(len(engine), 8) + 1)
                                    for text, engine in zip(cells, engines)))

    def spell(figure: Optional[float]) -> str:
        return "-" if not figure else f"{figure:.2f}" if figure < 100 else f"{figure:.0f}"

    print(f"\n{title}")
    print_line("", engines)
    for name, row in table.rows.items():
        print_line(name, [spell(cell(row, engine)) for engine in engines])


def print_table(table: Table, all_engines: list[str]) -> None:
    engines = [engine for engine in all_engines
               if any(row.get(engine) for row in table.rows.values())]
    better = "higher" if table.higher_is_better else "lower"
    print_columns(f"{table.title}: {better} is better", table, engines, dict.get)
    if len(engines) > 1:
        first, *others = engines
        print_columns(f"How many times better {first} did than each", table, others,
                      lambda row, other: table.advantage(row, first, other))
