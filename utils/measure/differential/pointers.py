"""What the faults of `null`, `lifetime` and `uninit` are put together from:
objects, ways to hand a value on, and uses of a pointer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from measure.differential.blocks import cast
from measure.differential.expressions import Value, masked
from measure.differential.writer import Writer


def null(w: Writer) -> str:
    return "nullptr" if w.is_cxx else "NULL"


def fixed(w: Writer, value: Value) -> Value:
    """Declares a local that no other statement assigns to."""
    return w.let(value, "const int")


def small(w: Writer, mask: int = 127) -> str:
    return masked(w.draw.value(), mask).bare


def meanwhile(w: Writer) -> None:
    """Sometimes writes something that has no bearing on the fault."""
    if w.chance(.15):
        w.statement()


def exclusive(w: Writer) -> tuple[str, str]:
    """Two conditions that never hold together, or after a slip seldom do."""
    x, slip = fixed(w, w.draw.wide()), w.slip()
    k = w.draw.inside(x)
    match w.random.randrange(6):
        case 0:
            return f"{x} {'>=' if slip else '>'} {k}", f"{x} <= {k}"
        case 1:
            return f"{x} == {k}", f"{x} != {k + slip}"
        case 2:
            return f"({x} & 7) == {k & 7}", (
                f"{x} > {k}" if slip else f"({x} & 3) != {k & 3}")
        case 3:
            return f"{x} % 6 == 0", f"{x} % {4 if slip else 3} != 0"
        case 4:
            return (f"{x} < {k} || {x} > {k + 20}",
                    f"{x} >= {k} && {x} - {k} <= {20 + slip}")
    flag = w.name("flag")
    w.line(f"bool {flag} = {w.draw.condition()};")
    return flag, f"!{flag} || {x} == {k}" if slip else f"!{flag}"


@dataclass(frozen=True)
class Thing:
    """The type of an object, all of which is set when it is made."""

    type: str
    # How many elements it has, if it is an array.
    count: int
    initializer: str
    # An integer in it; `{}` stands for the pointer.
    part: str

    @property
    def pointer(self) -> str:
        return f"{self.type} *"

    @property
    def size(self) -> str:
        return f"{self.count} * " * bool(self.count) + f"sizeof({self.type})"


NUMBER = Thing("int", 0, "5", "*{}")
TEXT = Thing("char", 8, '"abc"', "{}[1]")


def node_type(w: Writer) -> Thing:
    type = f"struct {w.global_name('Node')}"
    w.define(f"{type} {{ int key; {type} *next; short weight; }};")
    return Thing(type, 0, "{7, 0, 1}",
                 w.random.choice(["{}->key", "{}->weight"]))


def any_thing(w: Writer) -> Thing:
    if w.chance(.4):
        return node_type(w)
    return w.random.choice([NUMBER, TEXT,
                            Thing("short", 4, "{1, 2, 3, 4}", "{}[2]")])


def on_stack(w: Writer, thing: Thing, storage: str = "") -> str:
    """Declares a variable, and returns its address."""
    name = w.name("object")
    bounds = f"[{thing.count}]" * bool(thing.count)
    w.line(f"{storage}{thing.type} {name}{bounds} = {thing.initializer};")
    return name if thing.count else f"&{name}"


def zeroed(w: Writer, thing: Thing) -> str:
    """A call that makes one on the heap."""
    return (f"{cast(w, thing.type)}"
            f"calloc({thing.count or 1}, sizeof({thing.type}))")


def declare(w: Writer, type: str, value: str, stem: str = "p") -> str:
    name = w.name(stem)
    w.line(f"{spaced(type)}{name} = {value};")
    return name


def spaced(type: str) -> str:
    """The type, ready for a name to follow."""
    return type if type.endswith("*") else f"{type} "


def _box(w: Writer, type: str) -> str:
    box = f"struct {w.global_name('Box')}"
    w.define(f"{box} {{ char tag; {spaced(type)}held; }};")
    return box


def _hand_on(w: Writer, type: str, value: str) -> str:
    name, typed = w.name("kept"), spaced(type)
    match w.random.randrange(9):
        case 0:
            box = _box(w, type)
            w.line(f"{box} {name};")
            w.line(f"{name}.held = {value};")
            if w.chance(.5):
                name = declare(w, box, name, "copy")
            return f"{name}.held"
        case 1:
            box = _box(w, type)
            w.line(f"{box} *{name} = {cast(w, box)}malloc(sizeof *{name});")
            w.line(f"{name}->held = {value};")
            return f"{name}->held"
        case 2:
            at = fixed(w, masked(w.draw.value(), 3)) if w.chance(.4) else "2"
            w.line(f"{typed}{name}[4];")
            w.line(f"{name}[{at}] = {value};")
            return f"{name}[{at}]"
        case 3:
            helper = w.global_name("same")
            with w.function(f"{typed}{helper}({typed}given)", []):
                w.line("return given;")
            return declare(w, type, f"{helper}({value})", "kept")
        case 4:
            helper = w.global_name("transfer")
            with w.function(f"void {helper}({typed}*to, {typed}*from)", []):
                w.line("*to = *from;")
            w.line(f"{typed}{name};")
            w.line(f"{helper}(&{name}, &{value});")
            return name
        case 5:
            name = w.global_name("current")
            w.define(f"static {typed}{name};", f"extern {typed}{name};")
            w.line(f"{name} = {value};")
            return name
        case 6:
            return f"(*{declare(w, f'{typed}*', f'&{value}', 'slot')})"
        case 7:
            w.line(f"{typed}{name};")
            w.line(f"memcpy(&{name}, &{value}, sizeof {name});")
            return name
    return declare(w, type, value, "kept")


def carry(w: Writer, type: str, value: str) -> str:
    """Hands the value of a variable on, up to twice, and says where it is."""
    for _ in range(w.random.choice([0, 0, 1, 1, 2])):
        value = _hand_on(w, type, value)
    return value


def through_helpers(w: Writer, type: str, helper: str) -> str:
    """The helper, which takes one argument, or another that calls it."""
    if w.chance(.6):
        return helper
    outer = w.global_name("relay")
    with w.function(f"int {outer}({spaced(type)}given)", []):
        w.line(f"return {helper}(given) + 1;")
    return through_helpers(w, type, outer)


def _touch(w: Writer, thing: Thing, pointer: str) -> None:
    part = thing.part.format(pointer)
    match w.random.randrange(7):
        case 0 if thing != TEXT:
            w.line(f"{part} = 9;")
        case 1:
            w.line(f"memset({pointer}, 0, {thing.size});")
        case 2:
            copy = on_stack(w, thing)
            w.line(f"memcpy({copy}, {pointer}, {thing.size});")
        case 3 if not thing.count:
            declare(w, thing.type, f"*{pointer}", "copy")
        case 3 | 4 if thing == TEXT:
            w.look_at(f"strlen({pointer})")
        case 4 if thing.count:
            sum, i = declare(w, "unsigned", "0", "sum"), w.name("i")
            with w.loop(f"for (int {i} = 0; {i} < {thing.count}; {i}++)"):
                w.line(f"{sum} += {pointer}[{i}];")
        case _:
            w.look_at(part)


def use(w: Writer, thing: Thing, pointer: str) -> None:
    """Reads or writes the object, here or in a helper."""
    if w.chance(.65):
        return _touch(w, thing, pointer)
    helper = w.global_name("visit")
    with w.function(f"int {helper}({thing.pointer}p)", []):
        _touch(w, thing, "p")
        w.line("return 0;")
    w.look_at(f"{through_helpers(w, thing.pointer, helper)}({pointer})")


@contextmanager
def when(w: Writer, condition: str) -> Iterator[None]:
    """What follows only runs if the condition holds."""
    if w.chance(.2):
        w.leave_if(f"!({condition})")
        yield
    else:
        with w.block(f"if ({condition})"):
            yield


@contextmanager
def if_present(w: Writer, test: str) -> Iterator[None]:
    """As `when`, but after a slip the test lets some absent values through."""
    if not w.slip():
        with when(w, test):
            yield
        return
    match w.random.randrange(4):
        case 0:
            w.leave_if(f"!({test}) && ({w.draw.condition()})")
            yield
        case 1:
            errors = w.let(Value("0", 0, 1))
            with w.block(f"if (!({test}))"):
                w.line(f"{errors}++;")
            yield
        case 2:
            with w.block(f"if ({test} || {w.draw.rare()})"):
                yield
        case _:
            yield


def linked_list(w: Writer, node: Thing, length: Value) -> str:
    """Makes nodes on the heap with the keys below `length`, and returns the
    variable that holds the first."""
    head, i = declare(w, node.pointer, null(w), "head"), w.name("i")

    def prepend(first: str, key: str) -> None:
        made = declare(w, node.pointer, zeroed(w, node), "made")
        w.line(f"{made}->key = {key};")
        w.line(f"{made}->next = {first};")
        w.line(f"{first} = {made};")

    with w.loop(f"for (int {i} = 0; {i} < {length}; {i}++)"):
        if w.chance(.5):
            prepend(head, i)
        else:
            push = w.global_name("push")
            with w.function(f"void {push}({node.pointer}*list, int key)", []):
                prepend("*list", "key")
            w.line(f"{push}(&{head}, {i});")
    return head
