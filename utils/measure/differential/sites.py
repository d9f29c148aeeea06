"""Operations that the checks cover, each with and without a rare mistake."""

from collections.abc import Iterator
from contextlib import contextmanager

from measure.differential.expressions import Value, masked, minus
from measure.differential.writer import Weights, Writer


def divide(w: Writer, divisor: str) -> None:
    x = w.draw.value()
    operator = w.random.choice("/%")
    w.let(Value(f"({x} {operator} {divisor})", min(x.low, 0), max(x.high, 0)))


def computed_divisor(w: Writer) -> None:
    x = w.draw.wide()
    k = w.draw.inside(x)
    if w.slip():
        choices = [minus(x, k).text, f"({x} ^ {k})", f"({k} - {x})"]
    else:
        choices = [
            f"({x} | 1)", f"({masked(x, 63)} + 1)", f"({x} * 2 - {k | 1})",
            f"({x} == {k} ? 1 : {minus(x, k)})", minus(x, x.high + 300).text,
            f"({masked(x, 63)} * {masked(x, 63)} - 7)",
        ]
    divide(w, w.random.choice(choices))


def guarded_divisor(w: Writer) -> None:
    x = w.let(w.draw.wide())
    bound = str(w.draw.inside(x) if w.chance(.6) else w.draw.value())
    operator = w.random.choice([">=", "<="] if w.slip() else [">", "<", "!="])
    with w.block(f"if ({x} {operator} {bound})"):
        divide(w, f"({x} - {bound})")


@contextmanager
def position(w: Writer, size: int,
             may_be_negative: bool = True) -> Iterator[Value]:
    """Yields a value in [0, size), or after a slip rarely just outside.

    It is never further out, since AddressSanitizer would not see that.
    """
    x = w.draw.wide()
    slip = w.slip()
    low, high = 0, size - 1
    if slip:
        below = may_be_negative and w.chance(1 / 3)
        low, high = (-1, size - 1) if below else (0, size)
    form = w.random.randrange(4)
    if form == 0:
        carry = f" + ({w.draw.rare()})" if slip else ""
        yield Value(f"((int)((unsigned){x} % {size}){carry})", 0, size - 1)
        return
    if form == 1:
        scale = 255 if slip else 256
        yield Value(f"({masked(x, 255)} * {size} / {scale})", 0, size - 1)
        return
    index = w.let(minus(x, w.draw.inside(x)))
    if form == 2:
        with w.block(f"if ({index} >= {low} && {index} <= {high})"):
            yield Value(index.text, 0, size - 1)
        return
    with w.block(f"if ({index} < {low} || {index} > {high})"):
        w.line(f"{index} = {w.random.randrange(size)};")
    yield Value(index.text, 0, size - 1)


def shift(w: Writer) -> None:
    type, width = w.random.choice(
        [("unsigned", 32), ("unsigned", 32), ("unsigned long long", 64)]
    )
    operand = w.draw.value()
    operator = w.random.choice(["<<", ">>"])
    with position(w, width) as count:
        w.let(Value(f"(({type}){operand} {operator} {count} & 255)", 0, 255))


def access(w: Writer, array: str, size: int) -> None:
    """Reads or writes one element."""
    stored = masked(w.draw.value(), 127)
    with position(w, size) as index:
        if w.chance(.4):
            w.line(f"{array}[{index.bare}] = {stored.bare};")
        else:
            w.let(Value(f"{array}[{index.bare}]", 0, 127))


def elements(w: Writer, size: int) -> str:
    return ", ".join(str(w.random.randrange(128)) for _ in range(size))


def declare_array(w: Writer) -> tuple[str, str, int]:
    """Returns the name, element type and size of a new local array."""
    name, size = w.name("array"), w.random.randint(3, 12)
    type = w.random.choice(["int", "int", "short", "unsigned char"])
    w.line(f"{type} {name}[{size}] = {{{elements(w, size)}}};")
    return name, type, size


def local_array(w: Writer) -> None:
    name, type, size = declare_array(w)
    if w.chance(.35):
        offset, pointer = w.random.randrange(2), w.name("p")
        w.line(f"{type} *{pointer} = {name} + {offset};")
        access(w, pointer, size - offset)
    else:
        access(w, name, size)
    if w.chance(.5):
        w.let(Value(f"{name}[{masked(w.draw.value(), 1).bare}]", 0, 127))


def define_table(w: Writer) -> tuple[str, int]:
    """Returns the name and size of a new constant array."""
    name, size = w.global_name("table"), w.random.randint(4, 20)
    w.define(f"static const short {name}[{size}] = {{{elements(w, size)}}};")
    return name, size


def constant_table(w: Writer) -> None:
    name, size = define_table(w)
    with position(w, size) as index:
        w.let(Value(f"{name}[{index.bare}]", 0, 127))


def assertion(w: Writer) -> None:
    """Asserts about a computed local, which is never a precondition."""
    if w.chance(.4):
        size = w.random.randint(5, 40)
        with position(w, size) as index:
            moved = w.let(minus(index, -1))
            w.line(f"assert({moved} > 0 && {moved} <= {size});")
        return
    x = w.draw.wide()
    k = w.draw.inside(x)
    if w.slip():
        w.line(f"assert({w.let(x)} != {k});")
    else:
        step = w.random.choice([2, 3, 4, 6])
        scaled = w.let(Value(f"({x} * {step})", x.low * step, x.high * step))
        w.line(f"assert({scaled} != {k * step + 1});")


SITES: Weights = {
    computed_divisor: 5, guarded_divisor: 4, shift: 4, local_array: 4,
    constant_table: 2, assertion: 4,
}
