"""The results as Markdown."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from measure.bench.results import (
    AGAIN, COLD, EDITED, PARSED, PLAIN, PLUGIN, SAVED, LibraryResult, Results,
    added_seconds, build_seconds,
)
from measure.process import total
from measure.tool import percent, table

OUTCOMES = ["proved", "bounded", "undecided", "refuted"]
REASONS_SHOWN = 10

Libraries = list[LibraryResult]
Counts = Callable[[LibraryResult], Counter[str]]
MODES: dict[str, Counts] = {
    "by default": lambda library: library.counts,
    "with `verdicts`": lambda library: library.verdict_counts,
}


def _groups(results: Results) -> list[tuple[str, Libraries]]:
    """The rows of most tables."""
    return [*((each.package, [each]) for each in results.libraries),
            ("all", results.libraries)]


def _under(prefix: str, libraries: Libraries, counts: Counts) -> Counter[str]:
    """Sums the statistics whose names begin with the prefix, by the rest."""
    result: Counter[str] = Counter()
    for library in libraries:
        result.update({name.removeprefix(prefix): count
                       for name, count in counts(library).items()
                       if name.startswith(prefix)})
    return result


def _worst_file(libraries: Libraries) -> str:
    """Among those that take over a second, as shorter times are noisy."""
    shares = [
        (file.costs[PLUGIN].seconds / file.costs[PLAIN].seconds - 1, file.name)
        for library in libraries for file in library.files
        if file.costs[PLAIN].seconds > 1
    ]
    if not shares:
        return "-"
    share, name = max(shares)
    return f"{percent(share, 1)} ({name})"


def _cost_row(name: str, libraries: Libraries) -> Sequence[object]:
    plain, plugin = (total(library.cost(way) for library in libraries)
                     for way in (PLAIN, PLUGIN))
    return [
        name, sum(len(library.files) for library in libraries),
        sum(library.lines for library in libraries),
        f"{plain.seconds:.2f}", f"{plugin.seconds:.2f}",
        percent(plugin.seconds - plain.seconds, plain.seconds),
        _worst_file(libraries), f"{plain.megabytes:.0f}",
        percent(plugin.megabytes - plain.megabytes, plain.megabytes),
        sum(len(library.warnings) for library in libraries),
    ]


def _costs(results: Results) -> Iterator[str]:
    yield "## Cost of the plugin\n"
    yield table(
        ["Library", "Files", "Lines", "-O2 (s)", "With plugin (s)", "Added",
         "Worst file over 1 s", "Peak (MB)", "Added peak", "Warnings"],
        (_cost_row(*group) for group in _groups(results)))
    yield (f"Added to an empty file: {results.empty_file_seconds * 1000:.1f} "
           "ms.\n")
    faults = [f"- {library.package}: {fault}\n"
              for library in results.libraries for fault in library.faults]
    yield "".join(faults) or "No crash, and every object is byte-identical.\n"


def _comparison(results: Results) -> Iterator[str]:
    yield "## CPU time on top of the build, as a multiple of it\n"
    groups = _groups(results)
    ours = added_seconds(results.libraries, PLUGIN)
    yield table(
        ["", *(name for name, _ in groups), "Times the plugin"],
        ([way,
          *(f"{added_seconds(each, way) / build_seconds(each):.3f}"
            for _, each in groups),
          f"{added_seconds(results.libraries, way) / ours:.1f}"
          if ours > 0 else "-"] for way in results.ways))
    if COLD in results.ways:
        again, cold = (added_seconds(results.libraries, way)
                       for way in (AGAIN, COLD))
        yield f"An unchanged re-run takes {percent(again, cold)} of a cold " \
              "one.\n"
    for peer, version in results.peers.items():
        missed = [f"{library.package}/{file.name}"
                  for library in results.libraries for file in library.files
                  if peer in file.unanalysed]
        ending = (f"gave up on {', '.join(missed)}" if missed
                  else "analysed every file")
        yield f"`{peer}` ({version}) {ending}.\n"


def _edits(results: Results) -> Iterator[str]:
    yield "## After an edit of one function\n"
    yield table(
        ["Library", "Files", f"{EDITED} (s)", "Of a cold run", f"{SAVED} (s)",
         f"Times {PARSED}"],
        ([each.package, len(each.files), f"{each.edits[EDITED]:.2f}",
          percent(each.edits[EDITED], each.whole[COLD].seconds),
          f"{each.edits[SAVED]:.3f}",
          f"{each.edits[SAVED] / each.edits[PARSED]:.1f}"]
         for each in results.libraries if each.edits))


def _outcome_row(name: str, counts: Counter[str]) -> Sequence[object]:
    """The names of the counts end in an outcome, or are `constant` or
    `folded`. The folded ones are among the constant ones."""
    cells = [sum(count for key, count in counts.items()
                 if key.endswith(outcome)) for outcome in OUTCOMES]
    return [name, sum(cells), *cells, *(
        percent(cells[0] - left_out, sum(cells) - left_out)
        for left_out in (0, counts["folded"], counts["constant"]))]


def _obligations(results: Results) -> Iterator[str]:
    yield "## Obligations with `verdicts`\n"
    counts = MODES["with `verdicts`"]
    header = ["All", *map(str.capitalize, OUTCOMES), "Proved share"]
    shares = ["Among those in the IR", "Among non-constant"]
    yield table(["Library", *header, *shares], (
        _outcome_row(name, _under("obligations.", libraries, counts))
        for name, libraries in _groups(results)))
    keys = _under("obligations.", results.libraries, counts)
    checks = sorted({key.partition(".")[0] for key in keys if "." in key})
    yield table(["Check", *header], (
        _outcome_row(check, _under(f"obligations.{check}.", results.libraries,
                                   counts))[:-2] for check in checks))
    reasons = _under("undecided.", results.libraries, counts)
    yield table(["Reason for undecided", "Count"],
                reasons.most_common(REASONS_SHOWN))


def _queries(results: Results) -> Iterator[str]:
    yield "## Queries by the tier that answers\n"
    for mode, counts in MODES.items():
        overall = _under("queries.", results.libraries, counts)
        if tiers := [tier for tier, _ in overall.most_common()]:
            yield table([mode.capitalize(), *tiers], (
                [name, *(_under("queries.", each, counts)[tier]
                         for tier in tiers)]
                for name, each in _groups(results)))


def _warnings(results: Results) -> Iterator[str]:
    yield "## Warnings\n"
    yield "```\n" + "".join(
        f"{library.package}/{warning}\n"
        + "".join(f"    {note}\n" for note in notes)
        for library in results.libraries
        for warning, notes in library.warnings.items()) + "```\n"


def markdown(results: Results, warnings: bool) -> str:
    parts = [*_costs(results)]
    if len(results.ways) > 1:
        parts += _comparison(results)
    if any(library.edits for library in results.libraries):
        parts += _edits(results)
    if any(library.verdict_counts for library in results.libraries):
        parts += _obligations(results)
    parts += _queries(results)
    if warnings:
        parts += _warnings(results)
    return "\n".join(parts)
