"""Entry functions, and the numbers that they are given."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from measure.differential.expressions import Value, masked
from measure.differential.program import Argument, Input
from measure.differential.writer import Writer

TYPES = {
    "bool": range(2),
    "signed char": range(-128, 128),
    "unsigned char": range(256),
    "short": range(-32768, 32768),
    "unsigned short": range(65536),
}
# The most bytes that a witness may put into a text or a stream.
LONGEST = 65535


def value_of(given: Input) -> Value:
    return Value(given.name, given.values[0], given.values[-1])


def scalar(w: Writer, name: str, type: str, bits: int = 0) -> Value:
    """Adds a parameter. With `bits`, the code may only use so many of its low
    bits, which leaves fewer inputs to run."""
    given = Input(name, range(1 << bits) if bits else TYPES[type], TYPES[type])
    w.arguments.append(
        Argument(name, f"{type} {name}", f"{type} {name} = {{0}};", [given]))
    value = value_of(given)
    return masked(value, value.high) if bits else value


def few_scalars(w: Writer) -> list[Value]:
    """Adds parameters with at most 11 bits between them."""
    values = [scalar(w, "a", w.random.choice(["unsigned char", "unsigned char",
                                              "signed char"]))]
    if w.chance(.5):
        values.insert(0, scalar(w, "b", "unsigned char", bits=3))
    return values


@contextmanager
def entry(w: Writer, values: Sequence[Value]) -> Iterator[None]:
    """Writes the entry function, once its arguments have been added."""
    listed = ", ".join(each.declaration for each in w.arguments if each.name)
    with w.function(f"int {w.entry_name}({listed or 'void'})", values,
                    storage=""):
        if values and w.chance(.15):
            w.line(f"assert({w.draw.condition()});", traced=False)
        yield
        w.finish()


def body(w: Writer, least: int = 0, most: int = 1) -> None:
    """Writes some statements, and a site."""
    for _ in range(w.random.randint(least, most)):
        w.statement()
    w.site()


def small_function(w: Writer) -> None:
    with entry(w, few_scalars(w)):
        body(w)


def scalar_function(w: Writer) -> None:
    types = w.random.choice([
        ["unsigned char", "unsigned char"], ["signed char", "unsigned char"],
        ["signed char", "signed char"], ["short"], ["unsigned short"],
        ["bool", "unsigned char"], ["signed char"],
    ])
    with entry(w, [scalar(w, name, type) for name, type in zip("ab", types)]):
        body(w, 1, 3)
