"""Values of the C++ library that may be absent: optionals, alternatives, keys
and the results of a search."""

from measure.differential.expressions import Value, masked
from measure.differential.pointers import (
    declare, exclusive, fixed, if_present, meanwhile, small, when,
)
from measure.differential.sequences import STRING, VECTOR, any_sequence
from measure.differential.sites import divide
from measure.differential.writer import Weights, Writer


def _empty_if(w: Writer, type: str, value: str, condition: str) -> str:
    optional = f"std::optional<{type}>"
    match w.random.randrange(3):
        case 0:
            name = declare(w, optional, "std::nullopt", "maybe")
            with w.block(f"if (!({condition}))"):
                w.line(w.random.choice([f"{name} = {value};",
                                        f"{name}.emplace({value});"]))
        case 1:
            name = declare(w, optional, value, "maybe")
            with w.block(f"if ({condition})"):
                w.line(f"{name}.reset();")
        case _:
            helper = w.global_name("parse")
            with w.function(f"{optional} {helper}(bool bad, {type} value)",
                            []):
                with w.block("if (bad)"):
                    w.line("return std::nullopt;")
                w.line("return value;")
            name = declare(w, "auto", f"{helper}({condition}, {value})",
                           "maybe")
    return declare(w, "auto", name, "copy") if w.chance(.2) else name


def optional(w: Writer) -> None:
    type, value, part = w.random.choice([
        ("int", small(w), "*{}"), ("int", small(w), "*{}"),
        (STRING, '"name"', "{}->size()"),
        ("std::pair<int, int>", "std::pair(1, 2)", "{}->second")])
    if w.chance(.5):
        absent, wanted = exclusive(w)
        name = _empty_if(w, type, value, absent)
        guard = when(w, wanted)
    else:
        name = _empty_if(w, type, value, w.draw.rare())
        guard = if_present(w, w.random.choice([name, f"{name}.has_value()"]))
    meanwhile(w)
    with guard:
        w.look_at(part.format(name))


def defaulted(w: Writer) -> None:
    name = _empty_if(w, "int", f"({small(w)}) + 1", w.draw.rare())
    divide(w, f"{name}.value_or(0)" if w.slip() else
           w.random.choice([f"{name}.value_or(1)", f"{name}.value()"]))


def alternative(w: Writer) -> None:
    other, wanted = exclusive(w)
    name = declare(w, "std::variant<int, double>", small(w), "number")
    with w.block(f"if ({other})"):
        w.line(f"{name} = 0.5;")
    with when(w, wanted):
        w.look_at(f"*std::get_if<int>(&{name})")


def _map(w: Writer) -> tuple[str, str]:
    """The type and name of a map from some keys below 8 to values above 0."""
    type = f"std::{w.random.choice(['map', 'map', 'unordered_map'])}<int, int>"
    name, i = w.name("table"), w.name("i")
    if w.chance(.5):
        keys = w.random.sample(range(8), w.random.randint(2, 7))
        listed = ", ".join(f"{{{key}, {key + 1}}}" for key in keys)
        w.line(f"{type} {name} = {{{listed}}};")
    else:
        w.line(f"{type} {name};")
        with w.loop(f"for (int {i} = 0; {i} < ({small(w, 3)}); {i}++)"):
            w.line(w.random.choice([
                f"{name}[{i}] = 2;", f"{name}.emplace({i}, 3);",
                f"{name}.insert({{{i}, 4}});"]))
    if w.chance(.25):
        w.line(f"{name}.erase({small(w, 7)});")
    return type, name


def _read_unless_end(w: Writer, found: str, end: str, part: str) -> None:
    """No hardened library sees that an iterator is at the end."""
    with if_present(w, f"{found} != {end}"):
        text = f"int {w.name('seen')} = {part};"
        w.line(text, native=f"REQUIRE({found} != {end}); {text}")


def key_not_found(w: Writer) -> None:
    _, name = _map(w)
    found = declare(w, "auto", f"{name}.find({small(w, 7)})", "found")
    _read_unless_end(w, found, f"{name}.end()", f"{found}->second")


def entry_or_null(w: Writer) -> None:
    (type, name), helper = _map(w), w.global_name("lookup")
    with w.function(f"int *{helper}({type} &table, int key)", []):
        w.line("auto found = table.find(key);")
        w.line("return found == table.end() ? nullptr : &found->second;")
    key = fixed(w, masked(w.draw.value(), 7))
    with if_present(w, f"{name}.count({key})"):
        w.look_at(f"*{helper}({name}, {key})")


def inserted_zero(w: Writer) -> None:
    """A subscript makes the entry that it does not find."""
    (_, name), key = _map(w), fixed(w, masked(w.draw.value(), 7))
    with if_present(w, f"{name}.contains({key})"):
        divide(w, f"{name}[{key}]")


def element_not_found(w: Writer) -> None:
    s = any_sequence(w, VECTOR)
    whole = f"{s}.begin(), {s}.end()"
    found = declare(w, "auto", w.random.choice([
        f"std::find({whole}, {small(w, 7)})", f"std::max_element({whole})",
        f"std::find_if({whole}, [](int x) {{ return x > 2; }})"]), "found")
    _read_unless_end(w, found, f"{s}.end()", f"*{found}")


def letter_not_found(w: Writer) -> None:
    text = declare(w, w.random.choice([STRING, "std::string_view"]),
                   f'{w.draw.rare()} ? "key" : "key=value"', "text")
    at = declare(w, "size_t", f"{text}.find('=')", "at")
    with if_present(w, f"{at} != {text}.npos"):
        w.let(Value(f"{text}[{at}]", 61, 61))


LOOKUPS: Weights = {
    optional: 10, defaulted: 2, alternative: 2, key_not_found: 4,
    entry_or_null: 2, inserted_zero: 3, element_not_found: 3,
    letter_not_found: 2,
}
