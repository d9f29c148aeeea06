"""Sequences of the C++ library, and the views of them."""

from dataclasses import dataclass, replace

from measure.differential.entry import LONGEST, entry, scalar
from measure.differential.expressions import Value, masked
from measure.differential.pointers import (
    declare, exclusive, fixed, if_present, meanwhile, small, when,
)
from measure.differential.program import Argument, Input
from measure.differential.sites import divide
from measure.differential.writer import Weights, Writer

VECTOR, DEQUE, STRING = "std::vector<int>", "std::deque<int>", "std::string"
VIEWS = {VECTOR: "std::span<const int>", STRING: "std::string_view"}


@dataclass(frozen=True)
class Sequence:
    type: str
    name: str

    def __str__(self) -> str:
        return self.name


def _any_type(w: Writer) -> str:
    return w.random.choices([VECTOR, STRING, DEQUE], [6, 3, 1])[0]


def _fill(w: Writer, type: str, count: Value) -> str:
    """Declares a sequence of at most `count` elements, none of them zero."""
    name, i = w.name("items"), w.name("i")
    element = "'x'" if type == STRING else "7"
    form = w.random.randrange(5)
    w.line(f"{type} {name}{f'({count}, {element})' * (form < 2)};")
    if form == 2:
        method = w.random.choice(["resize", "assign"])
        w.line(f"{name}.{method}({count}, {element});")
    elif form > 2:
        with w.loop(f"for (int {i} = 0; {i} < {count}; {i}++)"):
            if form == 4:
                with w.block(f"if ({i} % 3 == {w.random.randrange(3)})"):
                    w.line("continue;")
            w.line(f"{name}.push_back({i} + 1);")
    return name


def _change(w: Writer, s: Sequence) -> Sequence:
    """Something that is safe whatever the size."""
    match w.random.randrange(7):
        case 0:
            with w.block(f"if ({w.draw.rare()})"):
                w.line(f"{s}.clear();")
        case 1:
            with w.block(f"if (!{s}.empty())"):
                w.line(w.random.choice([f"{s}.pop_back();",
                                        f"{s}.erase({s}.begin());"]))
        case 2:
            with w.block(f"if ({w.draw.condition()})"):
                w.line(w.random.choice([f"{s}.push_back(5);",
                                        f"{s}.insert({s}.begin(), 5);"]))
        case 3:
            source = w.random.choice([s.name, f"std::move({s})"])
            return replace(s, name=declare(w, s.type, source, "items"))
        case 4:
            other = w.name("items")
            w.line(f"{s.type} {other};")
            w.line(f"{other}.swap({s});")
            return replace(s, name=other)
        case 5:
            type, holder = w.global_name("Table"), w.name("table")
            w.define(f"struct {type} {{ int id; {s.type} rows; }};")
            w.line(f"{type} {holder}{{1, {s}}};")
            return replace(s, name=f"{holder}.rows")
        case _:
            w.line(f"std::{w.random.choice(['sort', 'reverse'])}"
                   f"({s}.begin(), {s}.end());")
    return s


def any_sequence(w: Writer, type: str = "") -> Sequence:
    type = type or _any_type(w)
    count = fixed(w, masked(w.draw.wide(), w.random.choice([3, 7])))
    if w.chance(.25):
        helper = w.global_name("load")
        with w.function(f"{type} {helper}(int count)", []):
            w.line(f"return {_fill(w, type, replace(count, text='count'))};")
        name = declare(w, type, f"{helper}({count})", "items")
    else:
        name = _fill(w, type, count)
    s = Sequence(type, name)
    for _ in range(w.random.choice([0, 0, 1, 1, 2])):
        s = _change(w, s)
    return s


def _past_end(w: Writer, s: Sequence) -> int:
    """How far a slip has to go: a string's terminator may be read."""
    return w.slip() * (1 + (s.type == STRING))


def _index(w: Writer, s: Sequence) -> None:
    at = declare(w, "size_t", small(w, 15), "at")
    limit = ["< {}.size()", "<= {}.size()", "<= {}.size() + 1"][
        _past_end(w, s)]
    with when(w, f"{at} {limit.format(s)}"):
        w.look_at(f"{s}[{at}]")


def _walk(w: Writer, s: Sequence) -> None:
    i, sum, slip = w.name("i"), declare(w, "unsigned", "0", "sum"), w.slip()
    head, term = w.random.choice([
        (f"size_t {i} = 0; {i} {'<=' if slip else '<'} {s}.size(); ++{i}",
         f"{s}[{i}]"),
        (f"size_t {i} = 0; " + (f"{i} < {s}.size() - 1" if slip else
                                f"{i} + 1 < {s}.size()") + f"; ++{i}",
         f"{s}[{i} + 1]"),
        (f"size_t {i} = 0; {i}{'' if slip else ' + 1'} < {s}.size(); {i} += 2",
         f"{s}[{i}] ^ {s}[{i} + 1]"),
        (f"int {i} = {s}.size(){'' if slip else ' - 1'}; {i} >= 0; --{i}",
         f"{s}[{i}]"),
    ])
    with w.loop(f"for ({head})"):
        w.line(f"{sum} += {term};")


def _needs_one(w: Writer, s: Sequence) -> None:
    test = w.random.choice([f"!{s}.empty()", f"{s}.size() > 0",
                            f"{s}.begin() != {s}.end()"])
    with if_present(w, test):
        w.look_at(w.random.choice([
            f"{s}.front()", f"{s}.back()", f"{s}[{s}.size() - 1]",
            f"std::accumulate({s}.begin(), {s}.end(), 0u) / {s}.size()",
        ]))


def _apply(w: Writer, s: Sequence) -> None:
    w.random.choice([_index, _walk, _needs_one])(w, s)


def _view(w: Writer, s: Sequence) -> Sequence:
    type = VIEWS[s.type]
    return Sequence(type, declare(w, type, s.name, "view"))


def accessed(w: Writer) -> None:
    s = any_sequence(w)
    meanwhile(w)
    _apply(w, _view(w, s) if s.type in VIEWS and w.chance(.25) else s)


def accessed_in_helper(w: Writer) -> None:
    s, helper = any_sequence(w), w.global_name("scan")
    is_view = s.type in VIEWS and w.chance(.5)
    given = Sequence(VIEWS[s.type] if is_view else s.type, "given")
    parameter = f"{given.type} " if is_view else f"const {s.type} &"
    x = w.draw.wide()
    with w.function(f"int {helper}({parameter}given, int x)",
                    [replace(x, text="x")]):
        _apply(w, given)
        w.line("return 0;")
    w.look_at(f"{helper}({s}, {x.bare})")


def popped(w: Writer) -> None:
    """As a stack machine takes its operands."""
    s, count = any_sequence(w), w.random.randint(1, 3)
    with when(w, f"{s}.size() >= {count + 1 - w.slip()}"):
        for _ in range(count):
            w.line(f"{s}.pop_back();")
        w.look_at(f"{s}.back()")


def only_reserved(w: Writer) -> None:
    name, count = w.name("items"), fixed(w, masked(w.draw.wide(), 7))
    w.line(f"{VECTOR} {name}({w.random.randrange(4)});")
    w.line(f"{name}.{'reserve' if w.slip() else 'resize'}({count});")
    i = w.name("i")
    with w.loop(f"for (int {i} = 0; {i} < {count}; {i}++)"):
        w.line(f"{name}[{i}] = {i};")


def in_parallel(w: Writer) -> None:
    first, second = any_sequence(w, VECTOR), any_sequence(w, VECTOR)
    w.leave_if(f"{second}.size(){' + 1' * w.slip()} < {first}.size()")
    if w.chance(.4):
        return w.line(f"std::copy({first}.begin(), {first}.end(), "
                      f"{second}.begin());")
    i = w.name("i")
    with w.loop(f"for (size_t {i} = 0; {i} < {first}.size(); ++{i})"):
        w.line(f"{second}[{i}] = {first}[{i}];")


def narrowed(w: Writer) -> None:
    s = any_sequence(w, w.random.choice(list(VIEWS)))
    view, skip = _view(w, s), w.random.randint(1, 4)
    least = skip + w.random.randrange(2) - w.slip()
    with when(w, f"{view}.size() >= {least}"):
        if s.type == STRING:
            end = w.random.choice(["prefix", "suffix"])
            # libstdc++ 12 does not check the suffix.
            text = f"{view}.remove_{end}({skip});"
            w.line(text, native=f"REQUIRE({view}.size() >= {skip}); {text}")
        else:
            part = w.random.choice(["subspan", "first", "last"])
            w.line(f"{view} = {view}.{part}({skip});")
        _apply(w, view)


def copied_out(w: Writer) -> None:
    s, size = any_sequence(w, STRING), w.random.randint(2, 6)
    name = w.name("field")
    w.line(f"std::array<char, {size}> {name};")
    with when(w, f"{s}.size() {'<=' if w.slip() else '<'} {name}.size()"):
        w.line(f"memcpy({name}.data(), {s}.c_str(), {s}.size() + 1);")


def moved_from(w: Writer) -> None:
    name, (moved, wanted) = w.name("items"), exclusive(w)
    w.line(f"{VECTOR} {name} = {{1, 2, 3}};")
    with w.block(f"if ({moved})"):
        if w.chance(.5):
            declare(w, VECTOR, f"std::move({name})", "taken")
        else:
            helper = w.global_name("consume")
            with w.function(f"int {helper}({VECTOR} taken)", []):
                w.line("return taken.size();")
            w.look_at(f"{helper}(std::move({name}))")
    with when(w, wanted):
        w.look_at(w.random.choice([f"{name}[1]", f"{name}.front()"]))


def stored_value(w: Writer) -> None:
    """A divisor or an index comes out of a container as it went in."""
    x = masked(w.draw.wide(), 63)
    value, name = x.bare if w.slip() else f"{x} + 1", w.name("items")
    type = w.random.choice([VECTOR, VECTOR, DEQUE, "std::list<int>"])
    if w.chance(.5):
        w.line(f"{type} {name} = {{4, {value}}};")
    else:
        w.line(f"{type} {name}(1, 4);")
        w.line(f"{name}.{w.random.choice(['push', 'emplace'])}_back({value});")
    if w.chance(.3):
        item = w.name("item")
        with w.loop(f"for (int {item} : {name})"):
            divide(w, item)
        return
    forms = ["{0}.back()", "*std::next({0}.begin())",
             "*std::min_element({0}.begin(), {0}.end())"]
    if "list" not in type:
        forms += ["{0}[1]", "{0}.at(1)"]
    divide(w, w.random.choice(forms).format(name))


def nested(w: Writer) -> None:
    name = w.name("grid")
    rows, columns = (fixed(w, masked(w.draw.wide(), 3)) for _ in range(2))
    w.line(f"std::vector<{VECTOR}> {name}({rows}, {VECTOR}({columns}));")
    y, x = (fixed(w, masked(w.draw.value(), 3)) for _ in range(2))
    with when(w, f"{y} < {rows} && {x} < {rows if w.slip() else columns}"):
        w.line(f"{name}[{y}][{x}] = 1;")


def given_sequence(w: Writer) -> None:
    """An entry function that tests the size of its argument. The elements
    decide nothing."""
    owner = _any_type(w)
    is_view = owner in VIEWS and w.chance(.4)
    type = VIEWS[owner] if is_view else owner
    parameter = f"{type} s" if is_view else f"const {type} &s"
    w.arguments.append(Argument(
        "s", parameter, f"{owner} whole({{0}}, 1); {parameter} = whole;",
        [Input("s.size()", range(19), range(LONGEST + 1))]))
    with entry(w, [scalar(w, "a", "unsigned char", bits=6)]):
        w.random.choice([_index, _walk])(w, Sequence(type, "s"))


SEQUENCES: Weights = {
    accessed: 12, accessed_in_helper: 6, popped: 2, only_reserved: 1,
    in_parallel: 2, narrowed: 3, copied_out: 1, moved_from: 2,
    stored_value: 4, nested: 1,
}
