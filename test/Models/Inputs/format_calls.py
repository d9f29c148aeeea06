"""Calls of the families of `printf` and `scanf`."""

from typing import Callable

from recipe import Arguments, Recipe, add
from trial import VARIADIC, Argument, Trial, constant, integer, pointer, size

# The flag and the object size that a fortified function is given.
FLAG, NO_LIMIT = integer(1), size(-1)
MODIFIERS = {"hh": "char", "h": "short", "": "int", "l": "long", "z": "long"}


def conversion(t: Trial) -> tuple[str, list[Argument]]:
    choose = t.random.choice
    letter = choose("ddiuxXoscfegp")
    flags = choose(
        ["", "", "-", "+", " ", "0", "#"] if letter in "dixXof" else [""]
    )
    width = choose(["", "", "3", "*"])
    precision = "" if letter in "cp" else choose(["", "", ".0", ".3", ".*"])
    given = [
        integer(t.count(8) - 4) for _ in range((width + precision).count("*"))
    ]
    modifier = ""
    if letter == "s":
        given.append(t.text())
    elif letter == "c":
        given.append(t.character())
    elif letter == "p":
        given.append(pointer(str(t.count(99))))
    elif letter in "feg":
        given.append(Argument("double", f"{t.number(16)} / 8.0"))
    else:
        modifier = choose(list(MODIFIERS))
        wide = MODIFIERS[modifier] == "long"
        given.append(
            integer(t.number(64), "long") if wide else integer(t.number())
        )
    return f"%{flags}{width}{precision}{modifier}{letter}", given


def printed(t: Trial) -> Arguments:
    """A format and its arguments. They make fewer than 48 characters."""
    if t.count() == 0:
        return t.text(), VARIADIC
    parts = [conversion(t) for _ in range(1 + t.count(1))]
    format = t.random.choice(["", ":", "%%"]).join(text for text, _ in parts)
    return [
        constant(format),
        VARIADIC,
        *(a for _, given in parts for a in given),
    ]


def listed(t: Trial) -> Arguments:
    format = t.random.choice([b"", b"%d", b"%c%s"])
    return t.text(format), Argument("va_list", "*some_arguments")


def add_printers(v: str, rest: Recipe) -> None:
    def bounded(t: Trial) -> Arguments:
        length = t.count(12)
        return t.space(length), size(length)

    def define(symbol: str, first: Recipe, settled: bool = False) -> None:
        add(symbol, "int", lambda t: [*first(t), *rest(t)], settled)

    define(f"{v}printf", lambda t: [])
    define(f"__{v}printf_chk", lambda t: [FLAG])
    define(f"{v}fprintf", lambda t: [t.stream()])
    define(f"__{v}fprintf_chk", lambda t: [t.stream(), FLAG])
    define(f"{v}dprintf", lambda t: [t.descriptor()])
    define(f"{v}sprintf", lambda t: [t.space(48)], not v)
    define(f"__{v}sprintf_chk", lambda t: [t.space(48), FLAG, NO_LIMIT], not v)
    define(f"{v}snprintf", bounded, not v)
    define(
        f"__{v}snprintf_chk", lambda t: [*bounded(t), FLAG, NO_LIMIT], not v
    )


add_printers("", printed)
add_printers("v", listed)
add("__dprintf_chk", "int", lambda t: [t.descriptor(), FLAG, *printed(t)])


def scanned(t: Trial) -> tuple[bytes, Arguments]:
    """Some data, and a format that may match it, with its arguments."""
    format, data, targets = [], [], []
    for _ in range(1 + t.count(1)):
        kind = t.random.choice(
            ["d", "x", "*d", "lf", "3s", "3s", "2[ab]", "c", "2c"]
        )
        if kind in "dx":
            modifier = t.random.choice(list(MODIFIERS))
            kind = modifier + kind
            targets.append(t.output(MODIFIERS[modifier]))
        elif kind == "lf":
            targets.append(t.output("double"))
        elif kind != "*d":
            width = 1 if kind == "c" else int(kind[0])
            targets.append(t.space(width + (kind[-1] != "c")))
        format.append("%" + kind)
        data.append(
            t.random.choice(
                [b"12", b"-7", b"abab", b"a", b"a\0b", b"\0a", b""]
            )
        )
    return b" ".join(data), [constant(" ".join(format)), VARIADIC, *targets]


def scanner(source: Callable[[Trial, bytes], Arguments]) -> Recipe:
    def recipe(t: Trial) -> Arguments:
        data, rest = scanned(t)
        return [*source(t, data), *rest]

    return recipe


def from_standard_input(t: Trial, data: bytes) -> Arguments:
    t.standard_input(data)
    return []


for prefix in "", "__isoc99_", "__isoc23_":
    add(f"{prefix}scanf", "int", scanner(from_standard_input))
    add(f"{prefix}fscanf", "int", scanner(lambda t, data: [t.stream(data)]))
    add(
        f"{prefix}sscanf", "int", scanner(lambda t, data: [t.text(data)]), True
    )
