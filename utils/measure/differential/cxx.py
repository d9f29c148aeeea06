"""What only C++ has."""

from dataclasses import replace

from measure.differential.expressions import Value, either, masked
from measure.differential.memory import parameters_for
from measure.differential.sites import access, declare_array, elements
from measure.differential.writer import Weights, Writer


def standard_array(w: Writer) -> None:
    name, size = w.name("array"), w.random.randint(3, 12)
    w.line(f"std::array<int, {size}> {name} = {{{elements(w, size)}}};")
    access(w, name, size)


def standard_function(w: Writer) -> None:
    x, y = w.draw.value(), w.draw.fresh()
    low, high = sorted([w.draw.inside(y), w.draw.inside(y)])
    w.let(w.random.choice([
        either(f"std::min<int>({x}, {y})", x, y),
        either(f"std::max<int>({x}, {y})", x, y),
        Value(f"std::clamp<int>({y}, {low}, {high})", low, high),
    ]))


def reference(w: Writer) -> None:
    first, second, name = w.local(), w.local(), w.name("alias")
    w.line(f"int &{name} = {w.draw.condition()} ? {first} : {second};")
    w.line(f"std::swap({name}, {w.local()});")


def closure(w: Writer) -> None:
    name, x = w.name("closure"), w.draw.value()
    parameter = replace(x, text=w.name("x"))
    capture = w.random.choice(["[&]", "[=]"])
    with w.block(f"auto {name} = {capture}(int {parameter}) -> int",
                 parameter, close="};"):
        w.scope.assignable = []
        w.site()
        result = w.finish()
    w.let(replace(result, text=f"{name}({x.bare})"))


def template(w: Writer) -> None:
    name, x = w.global_name("generic"), w.draw.value()
    with w.definition():
        with w.block(f"template <int N, class T> static int {name}(T x)",
                     *parameters_for(x), traced=False):
            w.let(Value("(x + N)", x.low + 5, x.high + 5))
            w.site()
            result = w.finish()
    w.let(replace(result, text=f"{name}<5>({x.bare})"))


def member(w: Writer) -> None:
    """A method, an operator, or a virtual call whose target is known."""
    type, name = w.global_name("Class"), w.name("object")
    held, x = w.draw.fresh(), w.draw.value()
    method = w.random.choice(["get", "operator()"])
    virtual = w.random.choice(["", "", "virtual "])
    with w.definition():
        with w.block(f"namespace {{ struct {type}", close="}; }",
                     traced=False):
            w.line("int held;", traced=False)
            w.line(f"explicit {type}(int x) : held(x) {{}}", traced=False)
            with w.block(f"{virtual}int {method}(int x) const",
                         replace(held, text="held"), *parameters_for(x),
                         traced=False):
                w.site()
                result = w.finish()
    w.line(f"{type} {name}({held.bare});")
    callee = f"{name}.get" if method == "get" else name
    w.let(replace(result, text=f"{callee}({x.bare})"))


def exception(w: Writer) -> None:
    """Throwing is slow, so it is rare and stays out of loops."""
    if w.in_loop:
        return standard_function(w)
    target, x, helper = w.local(), w.draw.wide(), w.global_name("validate")
    with w.function(f"int {helper}(int x)", parameters_for(x)):
        with w.block(f"if ({masked(Value('x', 0, 0), 255)} == "
                     f"{w.draw.inside(x) & 255})"):
            w.line("throw x;")
        w.line("return x & 255;")
    with w.block("try", close=""):
        w.line(f"{target} = {helper}({x.bare});")
    with w.block("} catch (int)", traced=False):
        w.site()


def destructor(w: Writer) -> None:
    type, target = w.global_name("Guard"), w.local()
    w.define(f"namespace {{ struct {type} {{ int &count; ~{type}() "
             f"{{ count += {w.random.randint(1, 9)}; }} }}; }}")
    with w.block(""):
        w.line(f"{type} {w.name('guard')}{{{target}}};")
        w.site()


def range_loop(w: Writer) -> None:
    array, _, size = declare_array(w)
    item = Value(w.name("item"), 0, 127)
    with w.loop(f"for (auto &{item} : {array})", item):
        w.line(f"{item} = {masked(w.draw.fresh(), 127).bare};")
    w.let(Value(f"{array}[{w.random.randrange(size)}]", 0, 127))


CXX: Weights = {
    standard_array: 6, standard_function: 5, reference: 3, closure: 4,
    template: 3, member: 6, exception: 1, destructor: 2, range_loop: 2,
}
