#!/usr/bin/env python3
"""Regenerates what docs/ takes from the real binary: the schemas, and the picture of a failure."""

import html
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
JUDGE = REPOSITORY / "target/release/judge"
PAGE, INK = "#14171c", "#dfe4ea"
COLOURS = {31: "#ff8a85", 32: "#6fd98a", 33: "#f0c453", 35: "#cfabff", 36: "#6cc7e6"}
CELL_WIDTH, LINE_HEIGHT, MARGIN = 8.4, 19, 16


def failing_run() -> str:
    """The shipped problems, after a slip in one reference."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(REPOSITORY / "problems", Path(scratch, "problems"))
        solution = Path(scratch, "problems/score-management/solution.rs")
        solution.write_text(solution.read_text().replace("other.score > row.score", "other.score >= row.score"))
        command = [str(JUDGE), "run", "--fail-fast", "--color", "always"]
        run = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
    if run.returncode != 1:
        raise SystemExit(f"the slip no longer fails the run:\n{run.stdout}{run.stderr}")
    return "\x1b[1m$ judge run --fail-fast\x1b[0m\n" + run.stdout


def draw_line(line: str, top: int) -> tuple[str, int]:
    """Its SVG, and its width in characters."""
    shapes, column = [], 0
    codes: list[int] = []
    for code, text in re.findall(r"\x1b\[(\d+)m|([^\x1b]+)", line):
        if code:
            codes = [] if code == "0" else [*codes, int(code)]
            continue
        fill = next((COLOURS[code] for code in codes if code in COLOURS), "#8d97a3" if 2 in codes else INK)
        left, width = MARGIN + column * CELL_WIDTH, len(text) * CELL_WIDTH
        if 7 in codes:
            shapes.append(f'<rect x="{left:.1f}" y="{top}" width="{width:.1f}" height="{LINE_HEIGHT}" fill="{fill}"/>')
            fill = PAGE
        weight = ' font-weight="bold"' if 1 in codes else ""
        place = f'x="{left:.1f}" y="{top + 14}" textLength="{width:.1f}"'
        if text.strip():
            shapes.append(f'<text {place} fill="{fill}"{weight} xml:space="preserve">{html.escape(text)}</text>')
        column += len(text)
    return "".join(shapes), column


def picture(output: str) -> str:
    lines = [draw_line(line, MARGIN + row * LINE_HEIGHT) for row, line in enumerate(output.splitlines())]
    width = round(max(columns for _, columns in lines) * CELL_WIDTH) + 2 * MARGIN
    size = f'width="{width}" height="{len(lines) * LINE_HEIGHT + 2 * MARGIN}"'
    font = 'font-family="ui-monospace, DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}><rect {size} rx="8" fill="{PAGE}"/>'
    return "\n".join([head, *(shapes for shapes, _ in lines), "</svg>\n"])


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=REPOSITORY, check=True)
    for name in ["report", "judge", "problem", "case"]:
        (REPOSITORY / f"docs/schemas/{name}.json").write_bytes(subprocess.check_output([JUDGE, "schema", name]))
    (REPOSITORY / "docs/failure.svg").write_text(picture(failing_run()))


if __name__ == "__main__":
    main()
