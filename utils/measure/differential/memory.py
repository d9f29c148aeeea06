"""Values that travel through structs, pointers and helper functions."""

from dataclasses import replace

from measure.differential.expressions import Value, masked
from measure.differential.sites import (
    access, declare_array, elements, position,
)
from measure.differential.writer import Weights, Writer


def _record(w: Writer) -> tuple[str, str, Value]:
    """Returns the type and name of a new struct, and what `first` holds."""
    type, name = f"struct {w.global_name('Record')}", w.name("record")
    w.define(f"{type} {{ int first; short items[5]; unsigned char last; }};")
    first = w.draw.fresh()
    last = masked(w.draw.value(), 255)
    w.line(f"{type} {name} = {{{first.bare}, {{0}}, (unsigned char){last}}};")
    return type, name, first


def record(w: Writer) -> None:
    type, name, first = _record(w)
    if w.chance(.5):
        access(w, f"{name}.items", 5)
    copy = w.name("copy")
    if w.chance(.5):
        w.line(f"{type} {copy} = {name};")
    else:
        w.line(f"{type} {copy};")
        w.line(f"memcpy(&{copy}, &{name}, sizeof {copy});")
    w.scope.variables += [Value(f"{copy}.last", 0, 255),
                          replace(first, text=f"{copy}.first")]


def record_argument(w: Writer) -> None:
    type, name, first = _record(w)
    helper = w.global_name("use")
    by_value = w.chance(.4)
    member = "r." if by_value else "r->"
    fields = [Value(f"{member}last", 0, 255),
              replace(first, text=f"{member}first")]
    with w.function(f"int {helper}({type} {'r' if by_value else '*r'})",
                    fields):
        w.statement()
        w.line(f"{member}last = {masked(w.draw.fresh(), 255).bare};")
        result = w.finish()
    w.let(replace(result, text=f"{helper}({'' if by_value else '&'}{name})"))
    w.scope.variables.append(Value(f"{name}.last", 0, 255))


def alias(w: Writer) -> None:
    first, second, pointer = w.local(), w.local(), w.name("p")
    w.line(f"int *{pointer} = {w.draw.condition()} ? &{first} : &{second};")
    w.line(f"*{pointer} = {masked(w.draw.fresh(), 255).bare};")


def cleared_array(w: Writer) -> None:
    name, _, size = declare_array(w)
    w.line(f"memset({name}, 0, {w.random.randrange(1, size)} "
           f"* sizeof *{name});")
    w.let(Value(f"{name}[(unsigned){w.draw.value()} % {size}]", 0, 127))


def bit_fields(w: Writer) -> None:
    name = w.name("bits")
    w.line(f"struct {{ unsigned low : 3; int high : 6; }} {name} = {{0, 0}};")
    w.line(f"{name}.high = {w.draw.fresh().bare};")
    w.line(f"{name}.low = {w.draw.fresh().bare};")
    w.scope.variables += [Value(f"{name}.low", 0, 7),
                          Value(f"{name}.high", -32, 31)]


def single_byte(w: Writer) -> None:
    """Changes part of a variable, and reads another part."""
    whole, pointer = w.let(masked(w.draw.fresh(), 4095)), w.name("bytes")
    w.line(f"unsigned char *{pointer} = (unsigned char *)&{whole};")
    w.line(f"{pointer}[{masked(w.draw.value(), 1).bare}] ^= 5;")
    w.let(Value(f"{pointer}[0]", 0, 255))


def matrix(w: Writer) -> None:
    name = w.name("matrix")
    w.line(f"short {name}[3][4] = {{{elements(w, 12)}}};")
    access(w, f"{name}[(unsigned){w.draw.value()} % 3]", 4)
    w.let(Value(f"{name}[1][2]", 0, 127))


def pointer_walk(w: Writer) -> None:
    array, type, size = declare_array(w)
    total, p = w.let(Value("0", 0, 64 * size)), w.name("p")
    with w.loop(f"for ({type} *{p} = {array} + {masked(w.draw.value(), 3)}; "
                f"{p} != {array} + {size}; ++{p})"):
        w.line(f"{total} += *{p};")


def parameters_for(*arguments: Value) -> list[Value]:
    return [replace(value, text=name) for value, name in zip(arguments, "xy")]


def call(w: Writer) -> None:
    helper, x, y = w.global_name("helper"), w.draw.value(), w.draw.value()
    with w.function(f"int {helper}(int x, int y)", parameters_for(x, y)):
        w.statement()
        result = w.finish()
    w.let(replace(result, text=f"{helper}({x.bare}, {y.bare})"))
    if w.chance(.3):
        w.let(replace(result, text=f"{helper}({y.bare}, {w.draw.inside(y)})"))


def aliased_arguments(w: Writer) -> None:
    helper, first, second = w.global_name("mingle"), w.local(), w.local()
    with w.function(f"int {helper}(int *p, int *q)",
                    [replace(first, text="p[0]"),
                     replace(second, text="q[0]")]):
        w.line(f"*p = {masked(w.draw.fresh(), 255).bare};")
        w.site()
        result = w.finish()
    w.let(replace(result, text=f"{helper}(&{first}, &{second})"))


def precondition(w: Writer) -> None:
    helper, size = w.global_name("checked"), w.random.randint(5, 60)
    with w.function(f"int {helper}(int x)", [Value("x", 0, size - 1)]):
        w.line(f"assert(x >= 0 && x < {size});", traced=False)
        w.let(Value(f"(1000 / ({size} - x))", 1000 // size, 1000))
        result = w.finish()
    with position(w, size) as argument:
        w.let(replace(result, text=f"{helper}({argument.bare})"))


def out_parameter(w: Writer) -> None:
    helper, target, x = w.global_name("update"), w.local(), w.draw.value()
    with w.function(f"void {helper}(int *out, int x)",
                    [replace(target, text="out[0]"), *parameters_for(x)]):
        with w.block(f"if ({w.draw.condition()})"):
            w.line(f"*out = {masked(w.draw.fresh(), 255).bare};")
    w.line(f"{helper}(&{target}, {x.bare});")


def array_argument(w: Writer) -> None:
    helper = w.global_name("sum")
    array, type, size = declare_array(w)
    with w.function(f"int {helper}(const {type} *items, int last)", []):
        w.line("int total = 0;")
        with w.loop("for (int i = 0; i <= last; i++)"):
            w.line("total += items[i];")
        w.line("return total;")
    with position(w, size) as last:
        w.let(Value(f"{helper}({array}, {last.bare})", 0, 64 * size))


def global_variable(w: Writer) -> None:
    """It is always written first, so no run depends on the one before."""
    name, helper = w.global_name("setting"), w.global_name("apply")
    x = w.draw.fresh()
    w.define(f"static int {name};", f"extern int {name};")
    with w.function(f"int {helper}(void)", [replace(x, text=name)]):
        w.site()
        result = w.finish()
    w.line(f"{name} = {x.bare};")
    w.let(replace(result, text=f"{helper}()"))


def recursion(w: Writer) -> None:
    helper, step = w.global_name("descend"), w.random.randint(1, 9)
    with w.function(f"int {helper}(int n)", []):
        w.line(f"return n <= 0 ? 0 : {step} + {helper}(n - 1);")
    depth = masked(w.draw.value(), 7)
    w.let(Value(f"{helper}({depth.bare})", 0, 7 * step))


MEMORY: Weights = {
    record: 3, record_argument: 3, alias: 3, cleared_array: 1, call: 6,
    precondition: 4, out_parameter: 2, array_argument: 1, global_variable: 1,
    recursion: 1, bit_fields: 1, single_byte: 1, matrix: 1, pointer_walk: 1,
    aliased_arguments: 2,
}
