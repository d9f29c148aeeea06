"""Heap blocks, variable-length arrays and member arrays."""

from collections.abc import Iterator
from contextlib import contextmanager

from measure.differential.expressions import Value, masked, minus
from measure.differential.sites import access, position
from measure.differential.writer import Weights, Writer


def element_type(w: Writer) -> str:
    return w.random.choice(["int", "short", "unsigned char", "unsigned char"])


def cast(w: Writer, type: str) -> str:
    """What the result of `malloc` needs in this language."""
    return f"({type} *)" if w.is_cxx else ""


def _count(w: Writer) -> Value:
    """Declares a number of elements, which is at least 1."""
    if w.chance(.25):
        size = w.random.randint(3, 12)
        return w.let(Value(str(size), size, size), "const int")
    x = masked(w.draw.value(), w.random.choice([3, 7, 15]))
    return w.let(minus(x, -w.random.randint(1, 4)), "const int")


@contextmanager
def index_below(w: Writer, count: Value) -> Iterator[str]:
    """As `position`, for a size of at least 1 that the run chooses."""
    x, slip = w.draw.wide(), w.slip()
    form = w.random.randrange(4)
    if form == 0:
        yield f"(unsigned){x} % " + (f"({count} + 1)" if slip else count.text)
    elif form == 1:
        yield f"{count} - ({w.draw.condition()})" if slip else f"{count} - 1"
    elif form == 2:
        index = w.let(minus(x, w.draw.inside(x)))
        low, order = (w.random.choice([(0, "<="), (0, "<="), (-1, "<")])
                      if slip else (0, "<"))
        with w.block(f"if ({index} >= {low} && {index} {order} {count})"):
            yield index.text
    else:
        index = w.let(masked(x, 31))
        with w.block(f"if ({index} {'>' if slip else '>='} {count})"):
            w.line(f"{index} = {count} - 1;")
        yield index.text


def _fill(w: Writer, array: str, count: Value, order: str = "<") -> None:
    i = Value(w.name("i"), 0, count.high)
    with w.loop(f"for (int {i} = 0; {i} {order} {count}; {i}++)", i):
        w.line(f"{array}[{i}] = {masked(w.draw.value(), 127).bare};")


def _use(w: Writer, array: str, count: Value, is_set: bool = False) -> None:
    """Writes a site on an array. No element is read before it is set."""
    form = w.random.randrange(5)
    if form == 0:
        _fill(w, array, count, "<=" if w.slip() else "<")
        w.let(Value(f"{array}[0]", 0, 127))
    elif form == 1:
        with index_below(w, count) as index:
            w.line(f"{array}[{index}] = {masked(w.draw.value(), 127).bare};")
    else:
        if not is_set and w.chance(.4):
            _fill(w, array, count)
        elif not is_set:
            w.line(f"memset({array}, 0, {count} * sizeof *{array});")
        with index_below(w, count) as index:
            w.let(Value(f"{array}[{index}]", 0, 127))


@contextmanager
def _block(w: Writer, type: str, allocation: str,
           may_fail: bool = True) -> Iterator[str]:
    """Yields the name of a block, and frees it afterwards."""
    name = w.name("block")
    w.line(f"{type} *{name} = {cast(w, type)}{allocation};")
    if may_fail:
        w.leave_if(f"!{name}")
    yield name
    w.line(f"free({name});")


def allocated(w: Writer) -> None:
    type, count = element_type(w), _count(w)
    if w.is_cxx and w.chance(.7):
        name, is_set = w.name("block"), w.chance(.5)
        w.line(f"{type} *{name} = new {type}[{count}]{'()' * is_set};")
        _use(w, name, count, is_set)
        w.line(f"delete[] {name};")
        return
    is_set = w.chance(.4)
    call = (f"calloc({count}, sizeof({type}))" if is_set
            else f"malloc({count} * sizeof({type}))")
    with _block(w, type, call, may_fail=w.chance(.8)) as name:
        _use(w, name, count, is_set)


def counted_in_bytes(w: Writer) -> None:
    """The slip is to forget the size of an element."""
    count = _count(w)
    size = count.text if w.slip() else f"{count} * sizeof(short)"
    with _block(w, "short", f"malloc({size})") as name:
        _fill(w, name, count)


def resized(w: Writer) -> None:
    type, old, new = element_type(w), _count(w), _count(w)
    with _block(w, type, f"calloc({old}, sizeof({type}))") as name:
        moved = w.name("moved")
        w.line(f"{type} *{moved} = {cast(w, type)}"
               f"realloc({name}, {new} * sizeof({type}));")
        with w.block(f"if (!{moved})"):
            w.line(f"free({name});")
            w.line("return -1;")
        w.line(f"{name} = {moved};")
        w.let(Value(f"{name}[0]", 0, 0))
        if w.chance(.3):
            _fill(w, name, old if w.slip() else new)
        else:
            _use(w, name, new)


def wrapped(w: Writer) -> None:
    type, count, helper = element_type(w), _count(w), w.global_name("allocate")
    with w.function(f"void *{helper}(size_t count, size_t size)", []):
        w.line("void *block = malloc(count * size);")
        with w.block("if (!block)"):
            w.line("exit(2);")
        w.line("return block;")
    with _block(w, type, f"{helper}({count}, sizeof({type}))",
                may_fail=False) as name:
        _use(w, name, count)


def kept_in_field(w: Writer) -> None:
    """One helper allocates, and the access is two calls down."""
    element, count, name = element_type(w), _count(w), w.name("list")
    type = f"struct {w.global_name('List')}"
    create, get, weigh = map(w.global_name, ["create", "get", "weigh"])
    w.define(f"{type} {{ int count; {element} *items; }};")
    with w.function(f"int {create}({type} *list, int count)", []):
        w.line("list->count = count;")
        w.line(f"list->items = {cast(w, element)}"
               "calloc(count, sizeof *list->items);")
        w.line("return list->items != NULL;")
    tests_index = w.chance(.5)
    with w.function(f"int {get}(const {type} *list, int at)", []):
        if tests_index:
            w.leave_if(f"at < 0 || at {'>' if w.slip() else '>='} list->count")
        w.line("return list->items[at];")
    with w.function(f"int {weigh}(const {type} *list, int at)", []):
        w.line(f"return {get}(list, at) * 2 + list->count;")
    w.line(f"{type} {name};")
    w.leave_if(f"!{create}(&{name}, {count})")
    if tests_index:
        w.let(Value(f"{weigh}(&{name}, {w.draw.value().bare})", 0, count.high))
    else:
        with index_below(w, count) as index:
            w.let(Value(f"{weigh}(&{name}, {index})", 0, count.high))
    w.line(f"free({name}.items);")


def variable_array(w: Writer) -> None:
    type, name = element_type(w), w.name("array")
    count = w.let(minus(masked(w.draw.value(), 15), -1), "const int")
    w.line(f"{type} {name}[{count}];")
    if w.chance(.3):
        array, name = name, w.name("p")
        w.line(f"{type} *{name} = {array};")
    _use(w, name, count)


def _member_array(w: Writer) -> tuple[str, str, int]:
    """Returns a new member array, its element type and its size. The other
    members may not be used."""
    type, name = f"struct {w.global_name('Item')}", w.name("item")
    element, size = element_type(w), w.random.randint(3, 12)
    w.define(f"{type} {{ int id, flags; {element} data[{size}]; int next; }};")
    text = f"{type} {name} = {{{w.random.randrange(100)}, 0, {{1, 2}}, 0}};"
    w.line(text, native=f"{text} FENCE({name}_fence, {name}, data);")
    return f"{name}.data", element, size


def member_in_call(w: Writer) -> None:
    array, type, size = _member_array(w)
    other = w.name("other")
    calls = [f"memcpy({array}, {other}", f"memcpy({other}, {array}",
             f"memset({array}, 0"]
    call = w.random.choice(calls)
    if other in call:
        w.line(f"{type} {other}[16] = {{0}};")
    with position(w, size + 1, may_be_negative=False) as count:
        w.line(f"{call}, {count} * sizeof({type}));")


def member_through_pointer(w: Writer) -> None:
    array, type, size = _member_array(w)
    pointer = w.name("p")
    w.line(f"{type} *{pointer} = {array};")
    access(w, pointer, size)


def member_in_helper(w: Writer) -> None:
    array, type, size = _member_array(w)
    helper = w.global_name("store")
    with w.function(f"void {helper}({type} *to, int at, int value)", []):
        w.line("to[at] = value & 127;")
    with position(w, size) as index:
        w.line(f"{helper}({array}, {index.bare}, {w.draw.value().bare});")


HEAP: Weights = {
    allocated: 12, counted_in_bytes: 1, resized: 5, wrapped: 5,
    kept_in_field: 7,
}
VARIABLE_ARRAYS: Weights = {variable_array: 30}
MEMBERS: Weights = {
    member_in_call: 14, member_through_pointer: 10, member_in_helper: 6,
}
