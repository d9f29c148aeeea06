"""Sites that are safe only if nothing before them overflows."""

from measure.differential.expressions import Value, masked
from measure.differential.sites import define_table, divide
from measure.differential.writer import Weights, Writer


def _huge(w: Writer, expression: str, type: str = "int") -> str:
    """Declares a local that other expressions don't draw on."""
    name = w.name("big")
    w.line(f"{type} {name} = {expression};")
    return name


def _byte(w: Writer) -> Value:
    return masked(w.draw.wide(), 255)


def _look_up_below_size(w: Writer, index: str) -> None:
    """Takes for granted that the index is not negative."""
    table, size = define_table(w)
    with w.block(f"if ({index} < {size})"):
        w.let(Value(f"{table}[{index}]", 0, 127))


def hashed_index(w: Writer) -> None:
    """Without the slip, it either stays small or overflows harmlessly."""
    table, size = define_table(w)
    rounds, cast = ((8, "") if w.slip() else
                    w.random.choice([(4, ""), (8, "(unsigned)")]))
    byte, total, i = _byte(w), _huge(w, "0"), w.name("i")
    with w.loop(f"for (int {i} = 0; {i} < {rounds}; {i}++)"):
        w.line(f"{total} = {total} * 31 + {byte};")
    w.let(Value(f"{table}[{cast}{total} % {size}]", 0, 127))


def area(w: Writer) -> None:
    unit = 16384 if w.slip() else 16
    width, height = (_huge(w, f"{_byte(w)} * {unit}") for _ in range(2))
    with w.block(f"if ({width} > 0 && {height} > 0)"):
        divide(w, f"({width} * {height})")


def end_of_range(w: Writer) -> None:
    unit = 8000000 if w.slip() else 3
    start, length = (_huge(w, f"{_byte(w)} * {unit}") for _ in range(2))
    _look_up_below_size(w, _huge(w, f"{start} + {length}"))


def magnitude(w: Writer) -> None:
    unit = 1 << (24 if w.slip() else 23)
    x = _huge(w, f"({_byte(w)} - 128) * {unit}")
    _look_up_below_size(w, _huge(w, f"{x} < 0 ? -{x} : {x}"))


def converted_index(w: Writer) -> None:
    factor = w.random.choice(["2e7", "1e9"] if w.slip() else ["0.25", "1e6"])
    real = _huge(w, f"{_byte(w)} * {factor}",
                 w.random.choice(["double", "float"]))
    _look_up_below_size(w, _huge(w, f"(int){real}"))


def scaled_count(w: Writer) -> None:
    """The overflow is in a helper, and the site in its caller."""
    helper = w.global_name("scale")
    with w.function(f"int {helper}(int x)", []):
        w.line(f"return x * {20000000 if w.slip() else 2000};")
    count = _huge(w, f"{helper}({_byte(w).bare}) % 31")
    w.let(Value(f"(1u << {count} & 255)", 0, 255))


OVERFLOW: Weights = {
    hashed_index: 6, area: 5, end_of_range: 5, magnitude: 3,
    converted_index: 7, scaled_count: 4,
}
