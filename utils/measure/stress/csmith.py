"""Csmith's programs, whose behaviour from `main` is known."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from measure.process import Command, Run, capped, run
from measure.product import Product, read_output
from measure.stress.trials import (
    MEGABYTES_PER_INPUT, SECONDS_PER_INPUT, Ending,
)

INCLUDE = "-I/usr/include/csmith"
# Without wrapping, most runs end in an overflow, after which nothing is
# claimed.
UNSAFE_FLAGS = [INCLUDE, "-fwrapv"]
NATIVE_SECONDS = 2
NATIVE_FAILURE = re.compile(r":(\d+):(\d+): runtime error: (\w+)")
# By the first word of UBSan's message.
CHECKS = {"division": "div-zero", "shift": "shift"}


def _generate(seed: int, file: Path, *options: str) -> None:
    run(["csmith", "--seed", str(seed), "--no-argc", *options, "-o", file],
        file.parent).expect(0)


def _scan(command: Command, file: Path) -> Run:
    return run(capped(command, SECONDS_PER_INPUT, MEGABYTES_PER_INPUT),
               file.parent)


def try_safe(product: Product, seed: int, file: Path) -> Ending:
    """Nothing fails in such a program, so any witness is false."""
    _generate(seed, file)
    for options in (["entry=main"], ["entry=main", "verdicts"]):
        done = _scan(["clang-22", "-fsyntax-only", *product.plugin(*options),
                      INCLUDE, file], file)
        if done.status:
            return Ending("crash", done.summary)
        output = read_output(done.stderr)
        for finding in output.findings:
            if finding.check != "dead-branch":
                return Ending("false witness", str(finding))
    results = [each.result for each in output.verdicts
               if each.function == "main"]
    if not results:
        return Ending("no verdict", "'main' is not listed")
    return Ending(f"no witness; main is {results[0]}")


def _native_failure(file: Path) -> tuple[int, int, str] | None:
    """The line, column and check of the first failure."""
    program = file.with_suffix("")
    run(["clang-22", "-w", *UNSAFE_FLAGS, "-fno-sanitize-recover=all",
         "-fsanitize=integer-divide-by-zero,shift-exponent", file, "-o",
         program]).expect(0)
    done = run(capped([program], NATIVE_SECONDS))
    if match := NATIVE_FAILURE.search(done.stderr):
        return int(match[1]), int(match[2]), CHECKS[match[3]]
    return None


def _outcomes(report: str, file: Path,
              site: tuple[int, int, str]) -> Iterator[str]:
    for function in json.loads(report)["functions"]:
        for each in function["obligations"]:
            place = each["location"]
            if (Path(place["file"]).name == file.name
                    and (place["line"], place["column"], each["check"])
                    == site):
                yield each["outcome"]


def try_unsafe(product: Product, seed: int, file: Path) -> Ending:
    """The site where the native run fails must not be proved, nor `main`."""
    _generate(seed, file, "--no-safe-math")
    done = _scan([*product.command("entry=main", "verdicts", "format=json"),
                  file, "--", *UNSAFE_FLAGS], file)
    if done.status not in (0, 1):
        return Ending("crash", done.summary)
    site = _native_failure(file)
    if not site:
        return Ending("no native failure")
    outcomes = set(_outcomes(done.stdout, file, site))
    if "proved" in outcomes:
        return Ending("failing site is proved", "{}:{}: {}".format(*site))
    if any(function["name"] == "main" and function["verdict"] == "verified"
           for function in json.loads(done.stdout)["functions"]):
        return Ending("main is verified", "{}:{}: {}".format(*site))
    return Ending(f"failing site is {max(outcomes, default='not listed')}")
