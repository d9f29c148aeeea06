"""Pointers that are sometimes null."""

from measure.differential.blocks import cast
from measure.differential.entry import entry, few_scalars, small_function
from measure.differential.expressions import Value, masked, minus
from measure.differential.pointers import (
    TEXT, Thing, any_thing, carry, declare, exclusive, fixed, if_present,
    linked_list, meanwhile, node_type, null, on_stack, small, use, when,
    zeroed,
)
from measure.differential.program import Argument, Input
from measure.differential.writer import Weights, Writer


def _somewhere(w: Writer, thing: Thing) -> str:
    return zeroed(w, thing) if w.chance(.3) else on_stack(w, thing)


def _null_if(w: Writer, thing: Thing, condition: str) -> str:
    address = _somewhere(w, thing)
    match w.random.randrange(4):
        case 0:
            return declare(w, thing.pointer,
                           f"({condition}) ? {null(w)} : {address}")
        case 1:
            pointer = declare(w, thing.pointer, null(w))
            with w.block(f"if (!({condition}))"):
                w.line(f"{pointer} = {address};")
            return pointer
        case 2:
            pointer = declare(w, thing.pointer, address)
            with w.block(f"if ({condition})"):
                w.line(f"{pointer} = {null(w)};")
            return pointer
    helper = w.global_name("unless")
    with w.function(f"{thing.pointer}{helper}({thing.pointer}p, bool hidden)",
                    []):
        with w.block("if (hidden)"):
            w.line(f"return {null(w)};")
        w.line("return p;")
    return declare(w, thing.pointer, f"{helper}({address}, {condition})")


def _test_and_use(w: Writer, thing: Thing, pointer: str) -> None:
    pointer = carry(w, thing.pointer, pointer)
    meanwhile(w)
    if w.chance(.15):
        operator = "||" if w.slip() else "&&"
        return w.look_at(
            f"{pointer} {operator} {thing.part.format(pointer)} > 2")
    test = w.random.choice([pointer, f"{pointer} != {null(w)}"])
    if w.chance(.15):
        helper = w.global_name("exists")
        with w.function(f"bool {helper}(const {thing.pointer}p)", []):
            w.line(f"return p != {null(w)};")
        test = f"{helper}({pointer})"
    with if_present(w, test):
        use(w, thing, pointer)


def correlated(w: Writer) -> None:
    """The use tests what decided the pointer, and not the pointer."""
    thing, (absent, wanted) = any_thing(w), exclusive(w)
    pointer = carry(w, thing.pointer, _null_if(w, thing, absent))
    meanwhile(w)
    with when(w, wanted):
        use(w, thing, pointer)


def tested(w: Writer) -> None:
    thing = any_thing(w)
    _test_and_use(w, thing, _null_if(w, thing, w.draw.rare()))


def two_pointers(w: Writer) -> None:
    thing = any_thing(w)
    first, second = (_null_if(w, thing, w.draw.condition()) for _ in range(2))
    if w.chance(.5):
        w.leave_if(f"!{first} {'&&' if w.slip() else '||'} !{second}")
    else:
        spare = on_stack(w, thing)
        with w.block(f"if (!{first if w.slip() else second})"):
            w.line(f"{second} = {spare};")
    use(w, thing, second)


def missing_case(w: Writer) -> None:
    thing, cases = any_thing(w), w.random.sample(range(4), 4 - w.slip())
    addresses = [_somewhere(w, thing) for _ in range(2)]
    pointer = declare(w, thing.pointer, null(w))
    with w.block(f"switch ({small(w, 3)})"):
        for case in cases:
            with w.block(f"case {case}:", traced=False):
                w.line(f"{pointer} = {w.random.choice(addresses)};")
                w.line("break;")
    use(w, thing, carry(w, thing.pointer, pointer))


def searched(w: Writer) -> None:
    node, find, items = node_type(w), w.global_name("find"), w.name("items")
    keys = w.random.sample(range(8), w.random.randint(3, 7))
    with w.function(f"{node.pointer}{find}({node.pointer}items, int count, "
                    "int key)", []):
        with w.loop("for (int i = 0; i < count; i++)"):
            with w.block("if (items[i].key == key)"):
                w.line("return &items[i];")
        w.line(f"return {null(w)};")
    listed = ", ".join(f"{{{key}, 0, 1}}" for key in keys)
    w.line(f"{node.type} {items}[] = {{{listed}}};")
    call = f"{find}({items}, {len(keys)}, {small(w, 7)})"
    if w.chance(.3) and w.slip():
        w.look_at(node.part.format(call))
    else:
        _test_and_use(w, node, declare(w, node.pointer, call))


def status_ignored(w: Writer) -> None:
    """A helper has two ways to fail, and its caller may know only one."""
    thing, helper = any_thing(w), w.global_name("acquire")
    x = fixed(w, w.draw.wide())
    with w.function(f"int {helper}({thing.pointer}*out, int code)", []):
        w.line(f"*out = {null(w)};")
        w.leave_if(f"code < {w.draw.inside(x)}")
        with w.block(f"if (code % 16 == {w.random.randrange(16)})"):
            w.line("return 1;")
        w.line(f"*out = {zeroed(w, thing)};")
        w.line("return 0;")
    pointer = w.name("p")
    w.line(f"{thing.pointer}{pointer};")
    with when(w, f"{helper}(&{pointer}, {x}) {'>=' if w.slip() else '=='} 0"):
        use(w, thing, carry(w, thing.pointer, pointer))


def list_end(w: Writer) -> None:
    node, slip = node_type(w), w.slip()
    length = fixed(w, masked(w.draw.wide(), 3))
    at = declare(w, node.pointer, linked_list(w, node, length), "at")
    match w.random.randrange(4):
        case 0:
            steps, i = fixed(w, masked(w.draw.value(), 3)), w.name("i")
            w.leave_if(f"{steps} {'>' if slip else '>='} {length}")
            with w.loop(f"for (int {i} = 0; {i} < {steps}; {i}++)"):
                w.line(f"{at} = {at}->next;")
            use(w, node, at)
        case 1:
            with w.loop(f"while ({f'{at} && ' * (not slip)}{at}->next)"):
                w.line(f"{at} = {at}->next;")
        case 2:
            with w.loop(f"while ({at}{f' && {at}->next' * (not slip)})"):
                w.line(f"{at} = {at}->next->next;")
        case _:
            key = fixed(w, masked(w.draw.value(), 3))
            with w.loop(f"while ({at} && {at}->key != {key})"):
                w.line(f"{at} = {at}->next;")
            with when(w, f"{key} {'<=' if slip else '<'} {length}"):
                use(w, node, at)


def first_has_no_previous(w: Writer) -> None:
    node, at = node_type(w), w.name("at")
    head = linked_list(w, node, fixed(w, masked(w.draw.wide(), 3)))
    previous = declare(w, node.pointer, null(w), "previous")
    with w.loop(f"for ({node.pointer}{at} = {head}; {at}; {at} = {at}->next)"):
        with w.block(f"if ({at}->key == ({small(w, 3)}))"):
            with if_present(w, previous):
                w.line(f"{previous}->next = {at}->next;")
            w.line("break;")
        w.line(f"{previous} = {at};")


def letter_not_found(w: Writer) -> None:
    text = declare(w, "const char *",
                   f'{w.draw.rare()} ? "key" : "key=value"', "text")
    found = declare(w, TEXT.pointer, f"(char *)strchr({text}, '=')")
    with if_present(w, found):
        w.look_at(w.random.choice([f"{found}[1]", f"strlen({found})"]))


def callback(w: Writer) -> None:
    type, name = f"struct {w.global_name('Hooks')}", w.name("hooks")
    handler = w.global_name("handle")
    w.define(f"{type} {{ int level; int (*notify)(int); }};")
    with w.function(f"int {handler}(int x)", []):
        w.line("return x & 15;")
    w.line(f"{type} {name} = {{1, {null(w)}}};")
    with w.block(f"if ({w.draw.condition()})"):
        w.line(f"{name}.notify = {handler};")
    with if_present(w, f"{name}.notify"):
        w.let(Value(f"{name}.notify({small(w)})", 0, 15))


def made_on_demand(w: Writer) -> None:
    """A field is null before one helper is called, and after another."""
    thing, type = any_thing(w), f"struct {w.global_name('Session')}"
    start, stop, work = map(w.global_name, ["start", "stop", "work"])
    w.define(f"{type} {{ int ready; {thing.pointer}state; }};")
    with w.function(f"void {start}({type} *s)", []):
        w.line(f"s->state = {zeroed(w, thing)};")
        w.line("s->ready = 1;")
    with w.function(f"void {stop}({type} *s)", []):
        w.line("free(s->state);")
        w.line(f"s->state = {null(w)};")
        if not w.slip():
            w.line("s->ready = 0;")
    with w.function(f"int {work}({type} *s)", []):
        w.leave_if("!s->ready")
        use(w, thing, "s->state")
        w.line("return 0;")
    whole = Thing(type, 0, "{0, 0}", "")
    session = declare(w, whole.pointer, _somewhere(w, whole), "session")
    for helper in (start, stop):
        with w.block(f"if ({w.draw.condition()})"):
            w.line(f"{helper}({session});")
    w.look_at(f"{work}({session})")


def partly_filled(w: Writer) -> None:
    thing, slots, i = any_thing(w), w.name("slots"), w.name("i")
    count = fixed(w, minus(masked(w.draw.wide(), 3), -1))
    address = _somewhere(w, thing)
    w.line(f"{thing.pointer}{slots}[6] = {{0}};")
    with w.loop(f"for (int {i} = 0; {i} < {count}; {i}++)"):
        w.line(f"{slots}[{i}] = {address};")
    at = fixed(w, masked(w.draw.value(), 7))
    with when(w, f"{at} {'<=' if w.slip() else '<'} {count}"):
        use(w, thing, f"{slots}[{at}]")


def untyped(w: Writer) -> None:
    """The pointer passes through `void *`, as a callback's context does."""
    thing, helper = any_thing(w), w.global_name("dispatch")
    absent, wanted = exclusive(w)
    with w.function(f"int {helper}(void *context, bool wanted)", []):
        pointer = declare(w, thing.pointer, f"{cast(w, thing.type)}context")
        with when(w, "wanted"):
            use(w, thing, pointer)
        w.line("return 0;")
    w.look_at(f"{helper}({_null_if(w, thing, absent)}, {wanted})")


def failed_cast(w: Writer) -> None:
    if not w.is_cxx:
        return tested(w)
    base, derived = w.global_name("Shape"), w.global_name("Square")
    w.define(f"struct {base} {{ virtual ~{base}() {{}} }};")
    w.define(f"struct {derived} : {base} {{ int side = 2; }};")
    plain, square = w.name("plain"), w.name("square")
    w.line(f"{base} {plain};")
    w.line(f"{derived} {square};")
    shape = declare(w, f"{base} *", f"{w.draw.rare()} ? &{plain} : &{square}")
    found = declare(w, f"{derived} *", f"dynamic_cast<{derived} *>({shape})")
    with if_present(w, found):
        w.look_at(f"{found}->side")


def failed_allocation(w: Writer) -> None:
    """An entry function that expects its only allocation to fail."""
    w.arguments.append(Argument("", "", "if ({0}) refuseAllocation(1);",
                                [Input("refused", range(2))]))
    with entry(w, few_scalars(w)):
        thing = any_thing(w)
        pointer = declare(w, thing.pointer, zeroed(w, thing))
        is_late = w.chance(.3) and w.slip()
        if is_late:
            use(w, thing, pointer)
        with w.block(f"if (!{pointer})"):
            if w.slip():
                w.leave_if(w.draw.condition())
            else:
                w.line("return -1;")
        use(w, thing, pointer)


def unset_variable(w: Writer) -> None:
    """An entry function that reads the environment."""
    w.arguments.append(Argument(
        "", "", '{0} ? setenv("MODE", "fast", 1) : unsetenv("MODE");',
        [Input("getenv()", range(2), unprinted=1)]))
    with entry(w, few_scalars(w)):
        mode = carry(w, "char *", declare(w, "char *", 'getenv("MODE")'))
        with if_present(w, mode):
            w.look_at(w.random.choice([f"{mode}[0]", f"strlen({mode})"]))


def optional_argument(w: Writer) -> None:
    """An entry function that tests its argument, so null may arrive."""
    thing = any_thing(w)
    w.arguments.append(Argument(
        "p", f"{thing.pointer}p",
        f"{thing.pointer}p = {{0}} ? {zeroed(w, thing)} : NULL;",
        [Input("p", range(2), unprinted=1)]))
    with entry(w, few_scalars(w)):
        with w.block("if (!p)"):
            if w.slip():
                w.leave_if(w.draw.condition())
            else:
                w.line(w.random.choice(["return -1;",
                                        f"p = {zeroed(w, thing)};"]))
        meanwhile(w)
        use(w, thing, carry(w, thing.pointer, "p"))


NULL_FUNCTIONS: Weights = {
    small_function: 12, failed_allocation: 1, unset_variable: 1,
    optional_argument: 2,
}
NULL: Weights = {
    correlated: 8, tested: 6, two_pointers: 2, missing_case: 2, searched: 4,
    status_ignored: 3, list_end: 4, first_has_no_previous: 1,
    letter_not_found: 1, callback: 1, made_on_demand: 3, partly_filled: 2,
    untyped: 2, failed_cast: 1,
}
