"""Draws each suite's geometric means as bars in an SVG picture."""

from html import escape

from runners.bench.report import MEAN, Table

WIDTH, LABEL_WIDTH, LONGEST_BAR, LINE = 640, 150, 430, 22
OWN_COLOUR, PEER_COLOUR = "#0b6e99", "#9aa5ad"


def text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{escape(content)}</text>'


def draw(tables: list[Table], engines: list[str]) -> str:
    """Speeds are relative to JavaScriptCore's baseline JIT, or without it to the last engine."""
    reference = "jsc-baseline" if "jsc-baseline" in engines else engines[-1]
    speeds = {table.title.split(",")[0]: {
        engine: speed for engine in engines
        if (speed := table.advantage(table.rows[MEAN], engine, reference))}
        for table in tables if reference in table.rows.get(MEAN, {})}

    y = LINE
    parts = [text(10, y, f"Speed relative to {reference} (geometric mean; longer is faster)")]
    for title, suite in speeds.items():
        y += LINE * 3 // 2
        parts.append(text(10, y, title, ' font-weight="bold"'))
        for engine, speed in suite.items():
            y += LINE
            length = LONGEST_BAR * speed / max(suite.values())
            colour = OWN_COLOUR if engine.startswith("skipjack") else PEER_COLOUR
            parts += [text(LABEL_WIDTH - 8, y, engine, ' text-anchor="end"'),
                      f'<rect x="{LABEL_WIDTH}" y="{y - 13}" width="{length:.0f}" height="16" '
                      f'fill="{colour}"/>',
                      text(LABEL_WIDTH + length + 6, y, f"{speed:.2f}")]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + LINE}" '
        'font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])
