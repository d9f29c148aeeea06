"""Tries many seeded inputs, and reports how each kind of ending adds up."""

import argparse
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.product import Product
from measure.tool import keep, progress, table

SECONDS_PER_INPUT = 120
MEGABYTES_PER_INPUT = 4096


@dataclass(frozen=True)
class Ending:
    # The row of the report that counts it.
    kind: str
    # Given only for a fault.
    fault: str = ""


# Writes the input with this seed to the file, and judges refute on it.
Trial = Callable[[Product, int, Path], Ending]


def run_trials(arguments: argparse.Namespace, trial: Trial,
               suffix: str) -> bool:
    def attempt(seed: int) -> Ending:
        with TemporaryDirectory() as work:
            file = Path(work) / f"{arguments.tool}-{seed}{suffix}"
            ending = trial(Product(arguments.build), seed, file)
            if ending.fault:
                progress(f"{file.name}: {ending.kind}: {ending.fault}")
                keep(arguments.keep, file.name, file.read_text())
        return ending

    seeds = range(arguments.seed, arguments.seed + arguments.count)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        endings = list(pool.map(attempt, seeds))
    kinds = Counter(ending.kind for ending in endings)
    print(table(["Ending", "Inputs"], kinds.most_common()), end="")
    return not any(ending.fault for ending in endings)
