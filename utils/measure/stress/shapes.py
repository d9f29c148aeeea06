"""C files that are large in one way each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass


def _long_function(size: int) -> Iterator[str]:
    yield "unsigned f(unsigned x, unsigned y) {"
    for i in range(size):
        yield (f"  x += y / ((x & {i}) + 1);" if i % 10 == 0
               else f"  y = (y ^ {i}) + (x >> {i % 7});")
    yield "  return x / y;\n}"


def _sequential_ifs(size: int) -> Iterator[str]:
    yield "int f(int x, int y) {\n  int sum = 1;"
    for i in range(size):
        yield f"  if ((x ^ {i}) > y + {i % 13})\n    sum += 1000 / sum;"
    yield "  return x / (sum - 7);\n}"


def _switch(size: int) -> Iterator[str]:
    yield "int f(int x, int y) {\n  int d = 1;\n  switch (x) {"
    for i in range(size):
        yield f"  case {i * 3}: d = y / (x + 1) + {i}; break;"
    yield "  }\n  return y / d;\n}"


def _call_chain(size: int) -> Iterator[str]:
    yield "static int f0(int x) { return 1000 / x; }"
    for i in range(1, size):
        yield f"static int f{i}(int x) {{ return f{i - 1}(x ^ {i}) / 2; }}"
    yield f"int f(int x) {{ return f{size - 1}(x); }}"


def _deep_expression(size: int) -> Iterator[str]:
    yield "unsigned f(unsigned x, unsigned y, unsigned z) {\n  return 9 / (x"
    for i in range(size):
        yield f"    + {'xyz'[i % 3]}"
    yield "  );\n}"


def _table(size: int) -> Iterator[str]:
    yield f"static const unsigned char table[{size}] = {{"
    for i in range(size):
        yield f"{i * i % 251 + 1},"
    yield f"}};\nint f(unsigned i) {{ return 1000 / table[i % {size}]; }}"


def _multiplications(size: int) -> Iterator[str]:
    yield "unsigned long long f(unsigned long long x, unsigned long long y) {"
    for i in range(size):
        yield f"  x = (x ^ x >> 29) * (y + {2 * i + 1});"
        if i % 10 == 9:
            yield "  y += y / (x - 0x9e3779b97f4a7c15);"
    yield "  return y;\n}"


@dataclass(frozen=True)
class Shape:
    lines: Callable[[int], Iterator[str]]
    full_size: int


SHAPES = {
    "long-function": Shape(_long_function, 50_000),
    "sequential-ifs": Shape(_sequential_ifs, 1_000),
    "switch": Shape(_switch, 10_000),
    "call-chain": Shape(_call_chain, 10_000),
    "deep-expression": Shape(_deep_expression, 30_000),
    "table": Shape(_table, 1 << 20),
    "multiplications": Shape(_multiplications, 1_000),
}
