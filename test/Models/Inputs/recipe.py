"""The table of ways to call each library function."""

import random
from typing import Callable, Sequence

from trial import Argument, Trial

Arguments = Sequence[Argument]
Recipe = Callable[[Trial], Arguments]

# Results that are not watched as plain integers.
INTO_FIRST = "a pointer into the first array"
SIGN = "an int of which only the sign is fixed"
POINTER = "void *"
FLOATS = ("float", "double", "long double")

_recipes: dict[str, tuple[str, Recipe, bool]] = {}


def add(
    symbols: str, result: str, recipe: Recipe, settled: bool = False
) -> None:
    """`settled` says that the arguments alone settle what the call does."""
    for symbol in symbols.split():
        assert symbol not in _recipes, symbol
        _recipes[symbol] = (result, recipe, settled)


def symbols() -> set[str]:
    return set(_recipes)


def make_trial(symbol: str, seed: int) -> Trial:
    result, recipe, settled = _recipes[symbol]
    t = Trial(symbol, random.Random(f"{symbol} {seed}"), is_settled=settled)
    t.result = {INTO_FIRST: POINTER, SIGN: "int"}.get(result, result)
    t.arguments = list(recipe(t))
    if result == INTO_FIRST:
        t.watch_pointer("r", "a0")
    elif result == POINTER:
        t.watched.append("r != 0")
    elif result == SIGN:
        t.watched.append("(r > 0) - (r < 0)")
        t.loose.append("r")
    elif result in FLOATS:
        t.watched.append("r * 64")
    elif result != "void" and not result.endswith("div_t"):
        t.watched.append("r")
    return t
