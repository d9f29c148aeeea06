"""Makes the module with a given number."""

from random import Random
from textwrap import dedent

from measure.differential.modules.controls import CONTROLS
from measure.differential.modules.draft import Draft, among
from measure.differential.modules.layout import C_STYLES, CLASS_STYLES, Layout
from measure.differential.modules.module import Module
from measure.differential.modules.openings import CLASS_OPENINGS, OPENINGS
from measure.differential.modules.parsers import PARSERS
from measure.differential.modules.queues import QUEUES

# Each with its weight.
SHAPES = {**QUEUES, **PARSERS, **CONTROLS}
# In percent. Some slips are harmless, so fewer modules than this fail.
SLIPS, OPENED = 58, 25


def _add_routine(d: Draft) -> None:
    """What modules do beside their job: count, lock, and switch off."""
    writers = [each for each in d.functions
               if each.kind == "public" and not each.is_const
               and not each.body.strip().startswith("assert(")]

    def prepend(statement: str) -> None:
        function = d.any(*writers)
        function.body = f"{statement}\n{dedent(function.body)}"

    if not writers:
        return
    if d.chance(25):
        d.data("uint32_t", "calls")
        prepend("$calls++;")
        d.query("uint32_t", "call_count", [], "return $calls;")
    if d.chance(15):
        prepend(d.hook("kick_watchdog"))
    if d.chance(15) and (writers := [each for each in writers
                                     if each.result == "void"]):
        d.flag("is_enabled", d.any("true", "false"))
        prepend("if (!$is_enabled) return;")
        d.function("void", "enable", [among("bool", "on", [0, 1])],
                   "$is_enabled = on;")


def _write(number: int, fault: int) -> tuple[Draft, str, str, range]:
    """Returns the names of its shape and its opening too, and the faults to
    choose from: those of the opening, if it has one."""
    random = Random(number)
    d = Draft(random, is_class=number % 2 == 0, fault=fault)
    shape = random.choices(list(SHAPES), list(SHAPES.values()))[0]
    shape(d)
    first, name = 0, ""
    if d.guard and d.chance(OPENED):
        opening = d.any(*(CLASS_OPENINGS if d.is_class else OPENINGS))
        first, name = d.offered, opening.__name__
        opening(d, d.guard)
    _add_routine(d)
    return d, shape.__name__, name, range(first, d.offered)


def generate(number: int) -> Module:
    """A first draft finds the places to slip, and a second takes one."""
    draft, shape, opening, faults = _write(number, -1)
    random = Random(f"slip {number}")
    if random.randrange(100) < SLIPS:
        draft, shape, opening, _ = _write(number, random.choice(faults))
    style = random.choice(CLASS_STYLES if draft.is_class else C_STYLES)
    name = f"{shape}{number}"
    return Layout(draft, style, name).finish(name, shape, opening)
