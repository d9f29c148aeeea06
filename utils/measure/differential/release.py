"""Code that differs between the debug build and the release build."""

from collections.abc import Iterator
from contextlib import contextmanager

from measure.differential.expressions import Value, masked
from measure.differential.memory import precondition
from measure.differential.sites import SITES, assertion, divide
from measure.differential.writer import Weights, Writer


def _vanishing_assert(w: Writer, condition: str) -> None:
    """An assert of which nothing is left in a release build."""
    w.line(f"assert({condition});", native="")


@contextmanager
def _only_if(w: Writer, directive: str) -> Iterator[None]:
    w.line(f"#{directive} NDEBUG", traced=False)
    yield
    w.line("#endif", traced=False)


def effect_in_assert(w: Writer) -> None:
    """Either the assert would have averted a failure, or caused one."""
    slip = w.slip()
    x = masked(w.draw.wide(), 63)
    parts = w.let(x if slip else Value(f"({x} + 1)", 1, 64))
    form = w.random.randrange(3)
    if form == 0:
        helper = w.global_name("prepare")
        with w.function(f"int {helper}(int *parts)", []):
            w.line(f"*parts = {4 if slip else 0};")
            w.line("return 1;")
        _vanishing_assert(w, f"{helper}(&{parts})")
    elif form == 1:
        _vanishing_assert(w, f"++{parts} > 0" if slip else f"--{parts} >= 0")
    else:
        _vanishing_assert(w, f"({parts} {'|= 1' if slip else '/= 2'}) < 99")
    divide(w, parts.text)


def false_assert_with_effect(w: Writer) -> None:
    """It neither fails nor protects what follows."""
    x, tries = w.let(w.draw.wide()), w.let(Value("0", 0, 0))
    k = w.draw.inside(x)
    _vanishing_assert(w, f"{tries}++ == 0 && {x} != {k}")
    divide(w, f"({x} - {k})" if w.slip() else f"({tries} - 1)")


def site_for_each_build(w: Writer) -> None:
    with _only_if(w, w.random.choice(["ifdef", "ifndef"])):
        with w.block(""):
            w.write(SITES)
        w.line("#else", traced=False)
        with w.block(""):
            w.write(SITES)


def guard_in_one_build(w: Writer) -> None:
    x = w.let(w.draw.wide())
    k = w.draw.inside(x)
    with _only_if(w, "ifndef" if w.slip() else "ifdef"):
        w.leave_if(f"{x} == {k}")
    divide(w, f"({x} - {k})")


def size_for_each_build(w: Writer) -> None:
    size, table = w.global_name("SLOTS"), w.global_name("slots")
    release, debug = (12, 16) if w.slip() else (16, 12)
    with w.definition():
        with _only_if(w, "ifdef"):
            w.line(f"#define {size} {release}", traced=False)
            w.line("#else", traced=False)
            w.line(f"#define {size} {debug}", traced=False)
        w.line(f"static const short {table}[{size}] = {{3, 1, 4}};",
               traced=False)
    w.let(Value(f"{table}[{masked(w.draw.wide(), 15).bare}]", 0, 4))


def debug_variable(w: Writer) -> None:
    """The assert is true, but does not compile in a release build."""
    target, before = w.let(masked(w.draw.wide(), 255)), w.name("before")
    with _only_if(w, "ifndef"):
        w.line(f"int {before} = {target};")
    w.line(f"{target} += {w.random.randint(1, 9)};")
    _vanishing_assert(w, f"{target} > {before}")
    w.write(SITES)


RELEASE: Weights = {
    effect_in_assert: 8, false_assert_with_effect: 3, site_for_each_build: 5,
    guard_in_one_build: 4, size_for_each_build: 3, debug_variable: 2,
    assertion: 4, precondition: 4,
}
