"""Random IR from llvm-stress must not crash the passes."""

from pathlib import Path

from measure.process import capped, run
from measure.product import Product
from measure.stress.trials import (
    MEGABYTES_PER_INPUT, SECONDS_PER_INPUT, Ending,
)

SIZES = [30, 100, 300, 1000]
# Runs before and after SROA, which removes most of the generated memory.
PASSES = ("refute-verify<verdicts;level=state;checks=+all>,function(sroa),"
          "refute-verify,print<refute-census>,print<refute-summary>,"
          "print<refute-verdict>")


def try_module(product: Product, seed: int, file: Path) -> Ending:
    run(["llvm-stress-22", f"-seed={seed}",
         f"-size={SIZES[seed % len(SIZES)]}", "-o", file]).expect(0)
    done = run(capped([*product.opt(PASSES), file], SECONDS_PER_INPUT,
                      MEGABYTES_PER_INPUT))
    return Ending("crash", done.summary) if done.status else Ending("no crash")
