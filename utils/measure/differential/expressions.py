"""Random expressions that pass every check."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

# Values stay this small, so that their sums and multiples seldom overflow.
LIMIT = 1 << 17


@dataclass(frozen=True)
class Value:
    """An operand. Its range only steers choices: the native run has the say.
    """

    text: str
    low: int
    high: int

    def __str__(self) -> str:
        return self.text

    @property
    def bare(self) -> str:
        """Without the outer parentheses that every compound value has."""
        return self.text[1:-1] if self.text[0] == "(" else self.text


def _spanning(text: str, *ends: int) -> Value:
    return Value(f"({text})", min(ends), max(ends))


def masked(value: Value, mask: int) -> Value:
    return _spanning(f"{value} & {mask}", 0, mask)


def minus(value: Value, constant: int) -> Value:
    sign = "+" if constant < 0 else "-"
    return _spanning(f"{value} {sign} {abs(constant)}",
                     value.low - constant, value.high - constant)


def either(text: str, first: Value, second: Value) -> Value:
    return _spanning(text, first.low, first.high, second.low, second.high)


class Expressions:
    """Draws expressions over some variables, favouring the latest."""

    def __init__(self, random: Random, variables: Sequence[Value]) -> None:
        self._random = random
        self._variables = variables

    def variable(self) -> Value:
        weights = range(2, len(self._variables) + 2)
        return self._random.choices(self._variables, weights)[0]

    def value(self) -> Value:
        return self.variable() if self._random.random() < .4 else self.fresh()

    def fresh(self) -> Value:
        """Never a plain copy of a variable."""
        left = self.fresh() if self._random.random() < .3 else self.variable()
        combine = self._random.choice([self._unary, self._binary])
        result = combine(left)
        if max(-result.low, result.high) > LIMIT:
            return masked(result, self._random.choice([255, 1023, 4095]))
        return result

    def wide(self) -> Value:
        """A value that seldom equals any one constant."""
        return max((self.fresh() for _ in range(3)),
                   key=lambda value: min(value.high - value.low, 2000))

    def inside(self, value: Value) -> int:
        """A constant that the value may take."""
        return self._random.randint(value.low, value.high)

    def rare(self) -> str:
        value = self.wide()
        return f"{value} == {self.inside(value)}"

    def condition(self) -> str:
        if self._random.random() < .2:
            operator = self._random.choice(["&&", "||"])
            return f"{self._comparison()} {operator} {self._comparison()}"
        return self._comparison()

    def _comparison(self) -> str:
        left, right = self.value(), self.variable()
        order = self._random.choice(["<", "<=", ">", ">="])
        if left != right and self._random.random() < .25:
            return f"{left} {order} {right}"
        if self._random.random() < .25:
            return f"{masked(left, 3)} != {self._random.randrange(4)}"
        return f"{left} {order} {self.inside(left)}"

    def _unary(self, x: Value) -> Value:
        small = self._random.randint(2, 9)
        large = self._random.randint(10, 250)
        bits = self._random.randint(1, 4)
        return self._random.choice([
            minus(x, large),
            minus(x, -large),
            masked(x, (16 << bits) - 1),
            _spanning(f"{large} - {x}", large - x.low, large - x.high),
            _spanning(f"{x} * {small} + {large}",
                      x.low * small + large, x.high * small + large),
            _spanning(f"{x} / {small}", x.low // small, x.high // small),
            _spanning(f"{x} % {large}", max(min(x.low, 0), 1 - large),
                      min(max(x.high, 0), large - 1)),
            _spanning(f"{x} >> {bits}", x.low >> bits, x.high >> bits),
            _spanning(f"{x} ^ {large}", x.low & ~255, x.high | 255),
            _spanning(f"(unsigned char)({x} + {large})", 0, 255),
            _spanning(f"(signed char)({x} * {small})", -128, 127),
            _spanning(f"(int)((unsigned){x} * 2654435761u >> 22)", 0, 1023),
            _spanning(f"(int)({x} * 100000000000LL / 300000000007LL)",
                      x.low // 3, x.high // 3),
            _spanning(f"abs({x})", 0, -x.low, x.high),
        ])

    def _binary(self, x: Value) -> Value:
        y = self.variable()
        if x == y:
            return self._unary(x)
        scale = self._random.choice([3, 10, 16, 60])
        return self._random.choice([
            _spanning(f"{x} + {y}", x.low + y.low, x.high + y.high),
            _spanning(f"{x} - {y}", x.low - y.high, x.high - y.low),
            _spanning(f"{x} * {scale} + {y}",
                      x.low * scale + y.low, x.high * scale + y.high),
            _spanning(f"{x} * {masked(y, 15)}", 0, x.low * 15, x.high * 15),
            _spanning(f"{masked(x, 255)} << 4 | {masked(y, 15)}", 0, 4095),
            either(f"{x} ^ {y}", x, y),
            either(f"{x} < {y} ? {x} : {y}", x, y),
        ])
