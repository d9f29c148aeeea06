"""Programs that are large in one way each."""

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


def _access_path(size: int) -> Iterator[str]:
    yield "struct node { struct node *next; int count; };"
    yield "static int f0(struct node *p) { return 1000 / p->count; }"
    for i in range(1, size):
        yield (f"static int f{i}(struct node *p) "
               f"{{ return f{i - 1}(p->next) + p->next->next->count; }}")
    yield "int f(struct node *p) {\n  int sum = 0;"
    for i in range(size):
        yield f"  p = p->next;\n  sum += {i} / p->count;\n  p->count = sum;"
    yield f"  return sum + f{size - 1}(p);\n}}"


def _allocations(size: int) -> Iterator[str]:
    yield "#include <stdlib.h>\nint f(unsigned n) {\n  int sum = 0;"
    for i in range(size):
        yield (f"  char *p{i} = malloc(n % 64 + {i + 1});\n"
               f"  if (!p{i})\n    abort();\n  p{i}[{i}] = n;")
    for i in range(size):
        yield f"  sum += p{i}[{i}];\n  free(p{i});"
    yield "  return sum;\n}"


def _methods(size: int) -> Iterator[str]:
    yield ("class Ring {\n  unsigned head = 0, room = 8;\n"
           "  int slots[64] = {};\n\npublic:")
    for i in range(size):
        yield (f"  void put{i}(int x) {{ slots[head] = x + {i}; "
               "head = (head + 1) % room; }" if i % 2 else
               f"  void resize{i}(unsigned n) {{ if (n > {i % 9} && n <= 64) "
               "{ room = n; head = 0; } }")
    yield "};"


def _handlers(size: int) -> Iterator[str]:
    yield "#include <stdio.h>\nstatic int total = 1;"
    for i in range(size):
        yield (f"static int on{i}(FILE *in) "
               f"{{ return total += {i} / (getc(in) + 2); }}")
    yield "static int (*const handlers[])(FILE *) = {"
    for i in range(size):
        yield f"  on{i},"
    yield f"""}};
int main(void) {{
  for (unsigned short code; fread(&code, 2, 1, stdin) == 1;)
    if (code < {size})
      handlers[code](stdin);
}}"""


@dataclass(frozen=True)
class Shape:
    lines: Callable[[int], Iterator[str]]
    full_size: int
    suffix: str = ".c"


SHAPES = {
    "long-function": Shape(_long_function, 50_000),
    "sequential-ifs": Shape(_sequential_ifs, 1_000),
    "switch": Shape(_switch, 10_000),
    "call-chain": Shape(_call_chain, 10_000),
    "deep-expression": Shape(_deep_expression, 30_000),
    "table": Shape(_table, 1 << 20),
    "multiplications": Shape(_multiplications, 1_000),
    "access-path": Shape(_access_path, 2_000),
    "allocations": Shape(_allocations, 4_000),
    "methods": Shape(_methods, 1_000, ".cpp"),
    "handlers": Shape(_handlers, 1_000),
}

# The one shape that has many files.
MODULES = 1_000
# What the first module of each chain computes. refute does not model `^`.
MODULE_CHAINS = {"ek9-modules": "n", "ek9-unproved": "1000 / (n ^ 2)"}
SHAPE_NAMES = [*SHAPES, *MODULE_CHAINS]


def ek9_module(index: int, first: str) -> str:
    """Each calls the one before it."""
    rest = f"chain.m{index - 1}::step(n / 2)" if index else first
    return f"""#!ek9
defines module chain.m{index}
  defines function
    step()
      -> n as Integer
      <- rtn as Integer: 0
      if n > {index}
        rtn: 1000 / n + {rest}
"""
