"""The cost of each analyser as a bar chart."""

from html import escape

from measure.bench.results import Results, added_seconds, build_seconds

WIDTH, LABELS, BARS, ROW, TOP = 800, 270, 450, 28, 44
OURS, THEIRS = "#0969da", "#8c959f"


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}" {attributes}>{escape(words)}</text>'


def svg(results: Results) -> str:
    """The scale is linear, so that lengths compare as the costs do."""
    build = build_seconds(results.libraries)
    bars = sorted((added_seconds(results.libraries, way) / build, way)
                  for way in results.ways)
    longest = max(bars[-1][0], 1)
    height = TOP + ROW * len(bars) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{height}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        _text(16, 26, "CPU time on top of an -O2 build, as a share of that "
              "build", 'font-weight="bold"'),
    ]
    for row, (ratio, way) in enumerate(bars):
        y = TOP + ROW * row
        length = max(ratio / longest * BARS, 1)
        parts += [
            _text(LABELS - 10, y + 14, way, 'text-anchor="end"'),
            f'<rect x="{LABELS}" y="{y}" width="{length:.1f}" height="18" '
            f'fill="{THEIRS if way in results.peers else OURS}"/>',
            _text(LABELS + length + 6, y + 14, f"{ratio:,.1%}"),
        ]
    return "\n".join([*parts, "</svg>\n"])
