"""How many of the sites that are not constant `refute -p` proves."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.bench.sources import Unit, list_commands
from measure.process import ToolError, run
from measure.product import Product, read_output
from measure.tool import percent, table

# The kinds of site, as the statistics name them.
CORE = {
    "div-zero": "Divisions",
    "shift": "Shifts",
    "assert": "Asserts",
    "require": "Preconditions",
    "array": "Accesses to declared arrays",
}
OTHERS = {
    "switched-off": "Switched-off asserts and preconditions",
    "access": "Other accesses",
    "container": "Uses of containers",
    "null": "Pointers that may be null",
    "lifetime": "Memory that may have ended",
    "uninit": "Values that may be unset",
}


def measure(product: Product, units: list[Unit]) -> Counter[str]:
    """The statistics of a cold scan. The search for inputs proves nothing."""
    with TemporaryDirectory() as fresh:
        list_commands(units, Path(fresh))
        done = run([*product.command("verdicts", "statistics", "effort=0"),
                    "-p", fresh], Path(fresh))
    if done.status not in (0, 1):
        raise ToolError(f"refute -p: {done.summary}")
    return read_output(done.stderr).counts


def _share(counts: Counter[str], kinds: Sequence[str]) -> str:
    prefixes = tuple(f"varying.{kind}." for kind in kinds)
    sites = sum(n for name, n in counts.items() if name.startswith(prefixes))
    proved = sum(counts[prefix + "proved"] for prefix in prefixes)
    return f"{percent(proved, sites)} of {sites}" if sites else "-"


def markdown(libraries: Mapping[str, Counter[str]]) -> str:
    overall = sum(libraries.values(), Counter[str]())
    columns = {**libraries, "all": overall}
    rows: list[tuple[str, list[str]]] = []
    for kinds in (CORE, OTHERS):
        rows += [(title, [kind]) for kind, title in kinds.items()]
        rows.append(("**Together**", list(kinds)))
    return "## Proved, of the sites that are not constant\n\n" + table(
        ["", *columns],
        ([title, *(_share(counts, kinds) for counts in columns.values())]
         for title, kinds in rows))
