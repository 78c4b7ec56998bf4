"""Draws docs/speed.svg from the table of native engines in docs/performance.md."""

import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
WIDTH, LEFT, TOP, ROW, BAR = 760, 250, 64, 58, 15
# For each column of the table: the color of our bar, and of the others.
COLORS = [("#0b4f94", "#6e7781"), ("#3b8ee0", "#9ea7b0"), ("#9ccbf5", "#d0d5db")]


def read_table() -> list[tuple[str, list[float]]]:
    page = (DOCS / "performance.md").read_text("utf-8")
    row = r"^\| ([^|]+) \|" + r" (\d\.\d+) \|" * len(COLORS)
    rows = re.findall(row, page.split("\n## ")[1], re.M)
    return [(name.replace("`", ""), list(map(float, ratios))) for name, *ratios in rows]


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def draw(rows: list[tuple[str, list[float]]]) -> str:
    height = TOP + ROW * len(rows) + 8
    scale = (WIDTH - LEFT - 50) / max(max(ratios) for _, ratios in rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        text(16, 24, "Time per move, as a ratio to the C yardstick (shorter is faster)"),
        text(16, 44, "From dark to light: random moves, legal games, real games."),
    ]
    for index, (name, ratios) in enumerate(rows):
        top = TOP + ROW * index
        parts.append(text(LEFT - 10, top + BAR + 12, name, "end"))
        for place, (ratio, (ours, theirs)) in enumerate(zip(ratios, COLORS, strict=True)):
            y, color = top + BAR * place, ours if name.startswith("ponnuki") else theirs
            size = f'width="{ratio * scale:.0f}" height="{BAR - 1}"'
            parts.append(f'<rect x="{LEFT}" y="{y}" {size} fill="{color}"/>')
            parts.append(text(LEFT + ratio * scale + 6, y + 12, f"{ratio:.2f}"))
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    (DOCS / "speed.svg").write_text(draw(read_table()), "utf-8")
