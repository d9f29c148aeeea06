"""Values that are sometimes never set.

MSan sees no overrun, so nothing here indexes out of bounds. An unset value is
only copied until it reaches `_decide`.
"""

from measure.differential.blocks import cast
from measure.differential.control import CONTROL, fill_loop
from measure.differential.expressions import Value, masked, minus
from measure.differential.memory import alias, call, out_parameter
from measure.differential.pointers import (
    any_thing, carry, declare, exclusive, fixed, meanwhile, node_type, null,
    on_stack, small, through_helpers, use, when, zeroed,
)
from measure.differential.writer import Weights, Writer


def _decide_here(w: Writer, value: str) -> None:
    steps = declare(w, "int", "0", "steps")
    match w.random.randrange(8):
        case 0:
            i = w.name("i")
            with w.loop(f"for (int {i} = 0; {i} < ({value} & 3); {i}++)"):
                w.line(f"{steps}++;")
        case 1:
            with w.block(f"switch ({value})"):
                for case in w.random.sample(range(8), 2):
                    with w.block(f"case {case}:", traced=False):
                        w.line(f"{steps} += {case + 1};")
        case 2:
            table = w.name("table")
            w.line(f"short {table}[4] = {{3, 1, 4, 1}};")
            w.look_at(f"{table}[{value} & 3]")
        case 3:
            w.look_at(f"1000 / (({value} & 15) + 1)")
        case 4:
            w.line(f"putchar({value});")
        case 5 if w.in_entry:
            with w.block(f"if ({w.draw.condition()})"):
                w.line(f"return {value};", native=f"return output({value});")
        case _:
            test = w.random.choice([value, f"{value} > 2", f"{value} == 1"])
            with w.block(f"if ({test})"):
                w.line(f"{steps}++;")


def _decide(w: Writer, value: str, type: str = "int") -> None:
    """Lets a variable decide a branch, an address, a divisor or an output."""
    value = carry(w, type, value)
    if w.chance(.15):
        value = declare(w, "int", f"{value} + {w.random.randint(1, 9)}", "sum")
        type = "int"
    if w.chance(.7):
        return _decide_here(w, value)
    helper, by_value = w.global_name("inspect"), w.chance(.4)
    parameter = type if by_value else f"const {type} *"
    with w.function(f"int {helper}({parameter} given)", []):
        _decide_here(w, "given" if by_value else "*given")
        w.line("return 0;")
    helper = through_helpers(w, parameter, helper)
    w.look_at(f"{helper}({'' if by_value else '&'}{value})")


def _unset_array(w: Writer, type: str, count: object) -> str:
    name = w.name("items")
    if isinstance(count, int) and w.chance(.5):
        w.line(f"{type} {name}[{count}];")
    elif w.is_cxx and w.chance(.6):
        w.line(f"{type} *{name} = new {type}[{count}];")
    else:
        w.line(f"{type} *{name} = {cast(w, type)}"
               f"malloc({count} * sizeof({type}));")
    return name


def _record(w: Writer) -> str:
    type = f"struct {w.global_name('Header')}"
    w.define(f"{type} {{ char kind; int width, height; short depth; }};")
    return type


def _unset(w: Writer) -> str:
    """Makes an `int` that is not set, perhaps beside others that are."""
    name = w.name("value")
    match w.random.randrange(6):
        case 0:
            w.line(f"{_record(w)} {name};")
            w.line(f"{name}.width = 1;")
            return f"{name}.height"
        case 1:
            records = _unset_array(w, _record(w), 1)
            w.line(f"{records}->height = 1;")
            return f"{records}->width"
        case 2:
            items = _unset_array(w, "int", 3)
            w.line(f"{items}[0] = {items}[2] = 1;")
            return f"{items}[1]"
    w.line(f"int {name};")
    return name


def correlated(w: Writer) -> None:
    value, (skipped, wanted) = _unset(w), exclusive(w)
    if w.chance(.6):
        with w.block(f"if (!({skipped}))"):
            w.line(f"{value} = {small(w)};")
    else:
        helper = w.global_name("fetch")
        with w.function(f"void {helper}(int *out, bool skipped, int x)", []):
            with w.block("if (skipped)"):
                w.line("return;")
            w.line("*out = x;")
        w.line(f"{helper}(&{value}, {skipped}, {small(w)});")
    meanwhile(w)
    if w.chance(.3):
        value = carry(w, "int", value)
    with when(w, wanted):
        _decide(w, value)


def status_ignored(w: Writer) -> None:
    type, helper, name = _record(w), w.global_name("parse"), w.name("header")
    x, slip = fixed(w, w.draw.wide()), w.slip()
    with w.function(f"int {helper}({type} *out, int code)", []):
        w.leave_if(f"code == {w.draw.inside(x)}")
        w.line("out->width = code & 63;")
        with w.block(f"if (code > {w.draw.inside(x)})"):
            w.line("return 1;")
        w.line("out->height = code & 7;")
        w.line("return 0;")
    w.line(f"{type} {name};")
    field, test = w.random.choice(
        [("width", "!= 1"), ("height", ">= 0")] if slip else
        [("width", ">= 0"), ("height", "== 0")])
    with when(w, f"{helper}(&{name}, {x}) {test}"):
        _decide(w, f"{name}.{field}")


def missing_case(w: Writer) -> None:
    value = _unset(w)
    with w.block(f"switch ({small(w, 3)})"):
        for case in w.random.sample(range(4), 4 - w.slip()):
            with w.block(f"case {case}:", traced=False):
                w.line(f"{value} = {w.random.randrange(9)};")
                w.line("break;")
    _decide(w, value)


def set_in_loop(w: Writer) -> None:
    """The loop may not run, or may find nothing."""
    value, i, slip = _unset(w), w.name("i"), w.slip()
    x = fixed(w, masked(w.draw.wide(), 7))
    if w.chance(.5):
        with w.loop(f"for (int {i} = 0; {i} {'<' if slip else '<='} {x}; "
                    f"{i}++)"):
            w.line(f"{value} = {i};")
    else:
        with w.loop(f"for (int {i} = 0; {i} < {8 - slip}; {i}++)"):
            with w.block(f"if ({i} == {x})"):
                w.line(f"{value} = {i} * 2;")
                w.line("break;")
    _decide(w, value)


def partly_filled(w: Writer) -> None:
    type = w.random.choice(["int", "short", "unsigned char"])
    items, i = _unset_array(w, type, 9), w.name("i")
    count, at = (fixed(w, masked(w.draw.wide(), 7)) for _ in range(2))
    match w.random.randrange(3):
        case 0:
            w.line(f"memset({items}, 0, {count} * sizeof *{items});")
        case 1:
            w.line(f"const {type} {i}[8] = {{1, 2, 3, 4, 5, 6, 7, 8}};")
            w.line(f"memcpy({items}, {i}, {count} * sizeof *{items});")
        case _:
            with w.loop(f"for (int {i} = 0; {i} < {count}; {i}++)"):
                w.line(f"{items}[{i}] = {i};")
    with when(w, f"{at} {'<=' if w.slip() else '<'} {count}"):
        _decide(w, f"{items}[{at}]", type)


def grown(w: Writer) -> None:
    """`realloc` keeps what was set, and sets nothing more."""
    count = fixed(w, minus(masked(w.draw.wide(), 3), -1))
    items = declare(w, "int *", f"{cast(w, 'int')}calloc({count}, "
                    "sizeof(int))", "items")
    w.line(f"{items} = {cast(w, 'int')}realloc({items}, 8 * sizeof(int));")
    start = f"({count} + 1)" if w.slip() else count
    w.line(f"memset({items} + {start}, 0, (8 - {start}) * sizeof(int));")
    _decide(w, f"{items}[{fixed(w, masked(w.draw.value(), 7))}]")


def returned_record(w: Writer) -> None:
    type, helper = _record(w), w.global_name("describe")
    flat, wanted = exclusive(w)
    with w.function(f"{type} {helper}(bool flat)", []):
        w.line(f"{type} made;")
        w.line("made.width = 4;")
        with w.block("if (!flat)"):
            w.line("made.height = 3;")
        w.line("return made;")
    name = carry(w, type, declare(w, type, f"{helper}({flat})", "header"))
    _decide_here(w, f"{name}.width")
    with when(w, wanted):
        _decide(w, f"{name}.height")


def unset_pointer(w: Writer) -> None:
    thing, pointer = any_thing(w), w.name("p")
    address, (skipped, wanted) = on_stack(w, thing), exclusive(w)
    w.line(f"{thing.pointer}{pointer};")
    with w.block(f"if (!({skipped}))"):
        w.line(f"{pointer} = {address};")
    pointer = carry(w, thing.pointer, pointer)
    with when(w, wanted):
        use(w, thing, pointer)


def jump_to_cleanup(w: Writer) -> None:
    thing, pointer, label = any_thing(w), w.name("p"), w.name("cleanup")
    w.line(f"{thing.pointer}{pointer}{'' if w.slip() else f' = {null(w)}'};")
    with w.block(f"if ({w.draw.rare()})"):
        w.line(f"goto {label};")
    w.line(f"{pointer} = {zeroed(w, thing)};")
    w.line(f"{label}:;", traced=False)
    w.line(f"free({pointer});")


def unended_list(w: Writer) -> None:
    node, i, slip = node_type(w), w.name("i"), w.slip()
    head = _unset_array(w, node.type, 1)
    tail = declare(w, node.pointer, head, "tail")
    if not slip or w.chance(.5):
        w.line(f"{tail}->next = {null(w)};")
    with w.loop(f"for (int {i} = 0; {i} < ({small(w, 3)}); {i}++)"):
        w.line(f"{tail}->next = {cast(w, node.type)}malloc({node.size});")
        w.line(f"{tail} = {tail}->next;")
        with w.block(f"if ({i} < {2 if slip else 3})"):
            w.line(f"{tail}->next = {null(w)};")
    at = declare(w, node.pointer, head, "at")
    with w.loop(f"while ({at})"):
        w.line(f"{at} = {at}->next;")


def bit_fields(w: Writer) -> None:
    """To set one reads its unset neighbours, which is no fault."""
    name, (skipped, wanted) = w.name("bits"), exclusive(w)
    w.line(f"struct {{ unsigned mode : 3, level : 5, rest : 8; }} {name};")
    w.line(f"{name}.mode = {small(w, 7)};")
    with w.block(f"if (!({skipped}))"):
        w.line(f"{name}.level = {small(w, 31)};")
    _decide_here(w, f"{name}.mode")
    with when(w, wanted):
        _decide_here(w, f"{name}.level")


def failed_scan(w: Writer) -> None:
    value = _unset(w)
    text = declare(w, "const char *", f'{w.draw.rare()} ? "none" : "12"',
                   "text")
    with when(w, f'sscanf({text}, "%d", &{value}) '
              + ("!= EOF" if w.slip() else "== 1")):
        _decide(w, value)


def accumulated(w: Writer) -> None:
    total, i = _unset(w), w.name("i")
    first = fixed(w, Value(f"({w.draw.rare()})", 0, 1)) if w.slip() else "0"
    with w.loop(f"for (int {i} = {first}; {i} < 4; {i}++)"):
        with w.block(f"if ({i} == 0)"):
            w.line(f"{total} = 0;")
        w.line(f"{total} += {i};")
    _decide(w, total)


def forgetful_constructor(w: Writer) -> None:
    if not w.is_cxx:
        return correlated(w)
    type, (plain, wanted) = w.global_name("Options"), exclusive(w)
    w.define(f"struct {type} {{ int width = 1, height; {type}() {{}} "
             f"explicit {type}(int given) : height(given) {{}} }};")
    name = declare(w, type, f"({plain}) ? {type}() : {type}({small(w)})",
                   "options")
    with when(w, wanted):
        _decide(w, f"{name}.height")


UNINIT: Weights = {
    correlated: 10, status_ignored: 4, missing_case: 2, set_in_loop: 3,
    partly_filled: 4, grown: 2, returned_record: 2, unset_pointer: 3,
    jump_to_cleanup: 1, unended_list: 2, bit_fields: 1, failed_scan: 1,
    accumulated: 1, forgetful_constructor: 2,
}
# The statements that may stand around them.
IN_BOUNDS: Weights = {
    **{shape: weight for shape, weight in CONTROL.items()
       if shape != fill_loop},
    alias: 3, call: 6, out_parameter: 2,
}
