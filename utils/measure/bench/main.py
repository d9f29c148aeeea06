"""Measures refute's cost and results on Debian source packages."""

import argparse
import json
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from measure.bench import bugs, proofs, scores
from measure.bench.chart import svg
from measure.bench.finders import Finder, Refute, peer_finders
from measure.bench.libraries import SETS, Library
from measure.bench.peers import peers
from measure.bench.report import markdown
from measure.bench.results import LibraryResult, Results
from measure.bench.runner import Runner
from measure.bench.sources import fetch, units, unpatch
from measure.process import ToolError
from measure.product import Product
from measure.tool import add_build_option, folder, positive, progress

T = TypeVar("T")


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    add = parser.add_argument
    add("--cache", type=folder, metavar="DIR",
        help="where the sources are kept (default: bench in the build folder)")
    add("--set", choices=SETS, action="append",
        help="which libraries; may be repeated (default: main)")
    add("--bugs", type=folder, nargs="?", const=bugs.KNOWN, metavar="FILE",
        help="count how many known bugs are found, instead of measuring the "
        "libraries (default: the list in bugs.toml)")
    add("--only", metavar="A,B",
        help="these packages, from any set or from the list of bugs")
    add("--fetch", action="store_true",
        help="only fetch the sources and write a compile_commands.json each")
    add("--repeat", type=positive, default=1, metavar="N",
        help="take the median of N compiles of each file (default: 1)")
    add("--ndebug", action="store_true", help="compile with -DNDEBUG")
    add("--thorough", action="store_true",
        help="give the plugin the option `thorough`")
    add("--warnings", action="store_true", help="list the warnings")
    add("--verdicts", action="store_true",
        help="also time the plugin with `verdicts` and `level=state`")
    add("--proofs", action="store_true",
        help="only count the sites that `refute -p --verdicts` proves")
    add("--quick", action="store_true",
        help="skip the run that counts obligations by outcome")
    add("--hosts", action="store_true",
        help="also measure the opt pass, `refute -p` and `refute --lsp`")
    add("--peers", type=folder, nargs="?", const="/usr", metavar="PREFIX",
        help="also measure other analysers, with gcc and cppcheck from "
        "PREFIX/bin (default: /usr); implies --hosts")
    add("--json", type=folder, metavar="FILE", help="write every measurement")
    add("--chart", type=folder, metavar="FILE", help="write an SVG chart")
    return parser.parse_args()


def _named(names: str, known: Mapping[str, T]) -> list[T]:
    try:
        return [known[name] for name in names.split(",")]
    except KeyError as name:
        raise ToolError(f"unknown package {name}; choose from "
                        + ", ".join(known)) from None


def _choose(arguments: argparse.Namespace) -> list[Library]:
    if not arguments.only:
        return [library for name in dict.fromkeys(arguments.set or ["main"])
                for library in SETS[name]]
    with_bugs = [each.library for each in bugs.read(bugs.KNOWN)]
    return _named(arguments.only, {
        library.package: library
        for libraries in (with_bugs, *SETS.values()) for library in libraries})


def _score_bugs(arguments: argparse.Namespace, cache: Path) -> bool:
    packages = bugs.read(arguments.bugs)
    if arguments.only:
        packages = _named(arguments.only,
                          {each.library.package: each for each in packages})
    for package in packages:
        fetch(package.library, cache)
        unpatch(package.library, cache)
    if arguments.fetch:
        return True
    finders: list[Finder] = [Refute(Product(arguments.build))]
    if arguments.peers:
        finders += peer_finders(arguments.peers)
    results = [scores.measure(each, cache, finders) for each in packages]
    print(scores.markdown(results), end="")
    return not any(result.faults for result in results)


def main() -> bool:
    arguments = _parse_arguments()
    # Or else `__TIME__` would make two objects of one file differ.
    os.environ["SOURCE_DATE_EPOCH"] = "0"
    cache = arguments.cache or arguments.build / "bench"
    if arguments.bugs:
        return _score_bugs(arguments, cache / "bugs")
    versions = {each: fetch(each, cache) for each in _choose(arguments)}
    if arguments.fetch:
        return True
    flags = ["-DNDEBUG"] if arguments.ndebug else []
    if arguments.proofs:
        print(proofs.markdown({
            each.package: proofs.measure(Product(arguments.build),
                                         units(each, cache, *flags))
            for each in versions}), end="")
        return True
    others = peers(arguments.peers) if arguments.peers else []
    with TemporaryDirectory() as work:
        runner = Runner(
            Product(arguments.build), Path(work), arguments.repeat,
            outcomes=not arguments.quick, verdicts=arguments.verdicts,
            thorough=arguments.thorough,
            hosts=arguments.hosts or bool(others), peers=others)
        results = Results([], runner.empty_file_seconds(),
                          {peer.name: peer.version() for peer in others})
        for library, version in versions.items():
            progress(f"measuring {library.package} {version}")
            result = LibraryResult(library.package, version)
            runner.measure(units(library, cache, *flags), result)
            results.libraries.append(result)
    print(markdown(results, arguments.warnings), end="")
    if arguments.json:
        arguments.json.write_text(
            json.dumps(results, default=vars, indent=1) + "\n")
    if arguments.chart:
        arguments.chart.write_text(svg(results))
    return not any(library.faults for library in results.libraries)
