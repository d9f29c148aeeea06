"""Smart pointers, and what outlives the storage of a container."""

from measure.differential.expressions import masked
from measure.differential.pointers import (
    NUMBER, Thing, carry, declare, exclusive, fixed, if_present, meanwhile,
    node_type, small, use, when,
)
from measure.differential.sequences import STRING, VECTOR
from measure.differential.writer import Weights, Writer

# Too long for any library to keep inside the string object.
LONG_TEXT = '"a text that has to live on the heap"'


def _owner(w: Writer, kind: str = "") -> tuple[Thing, str, str]:
    """What a new smart pointer points to, its type and its name."""
    thing = node_type(w) if w.chance(.6) else NUMBER
    kind = kind or w.random.choice(["unique", "unique", "shared"])
    type = f"std::{kind}_ptr<{thing.type}>"
    return thing, type, declare(w, type, w.random.choice([
        f"std::make_{kind}<{thing.type}>()", f"{type}(new {thing.type}())"]),
        "owner")


def _give_up(w: Writer, type: str, owner: str) -> None:
    """Leaves it null. The object is gone at the end of the block."""
    match w.random.randrange(5):
        case 0:
            w.line(w.random.choice([f"{owner}.reset();",
                                    f"{owner} = nullptr;"]))
        case 1:
            declare(w, "auto", f"std::move({owner})", "heir")
        case 2:
            helper = w.global_name("adopt")
            with w.function(f"int {helper}({type} taken)", []):
                w.line("return taken != nullptr;")
            w.look_at(f"{helper}(std::move({owner}))")
        case 3:
            all = w.name("all")
            w.line(f"std::vector<{type}> {all};")
            w.line(f"{all}.push_back(std::move({owner}));")
        case _:
            w.line(f"{type}().swap({owner});")


def emptied(w: Writer) -> None:
    thing, type, owner = _owner(w)
    if w.chance(.6):
        gone, wanted = exclusive(w)
        guard = when(w, wanted)
    else:
        gone, guard = w.draw.rare(), if_present(w, owner)
    with w.block(f"if ({gone})"):
        _give_up(w, type, owner)
    meanwhile(w)
    with guard:
        if w.chance(.3):
            use(w, thing, f"{owner}.get()")
        else:
            w.look_at(thing.part.format(owner))


def borrowed(w: Writer) -> None:
    (thing, type, owner), (gone, wanted) = _owner(w), exclusive(w)
    raw = carry(w, thing.pointer, declare(w, thing.pointer, f"{owner}.get()"))
    with w.block(f"if ({gone})"):
        if w.chance(.3):
            w.line(f"{owner}.reset(new {thing.type}());")
        else:
            _give_up(w, type, owner)
    with when(w, wanted):
        use(w, thing, raw)


def last_user(w: Writer) -> None:
    """A copy keeps the object alive, and a weak pointer does not."""
    (thing, type, owner), (alone, wanted) = _owner(w, "shared"), exclusive(w)
    is_weak = w.chance(.5)
    watcher = (declare(w, f"std::weak_ptr<{thing.type}>", owner, "weak")
               if is_weak else declare(w, thing.pointer, f"{owner}.get()"))
    copy = declare(w, type, "nullptr", "copy")
    with w.block(f"if (!({alone}))"):
        w.line(f"{copy} = {owner};")
    w.line(f"{owner}.reset();")
    with when(w, wanted):
        w.look_at(thing.part.format(watcher + ".lock()" * is_weak))


def owned_twice(w: Writer) -> None:
    thing, _, owner = _owner(w, "unique")
    with w.block(f"if ({w.draw.rare()})"):
        w.line(f"delete {owner}.{'get' if w.slip() else 'release'}();")
    w.line(f"{owner}.reset();")


def _element(w: Writer, items: str) -> str:
    """Declares a way to the first element, and returns how to read it."""
    type, value, read = w.random.choice([
        ("int &", "{}[0]", "{}"), ("const int &", "{}.front()", "{}"),
        ("int *", "{}.data()", "*{}"), ("auto", "{}.begin()", "*{}"),
        ("std::span<int>", "{}", "{}[0]")])
    return read.format(declare(w, type, value.format(items), "first"))


def across_growth(w: Writer) -> None:
    items, i, slip = w.name("items"), w.name("i"), w.slip()
    size, count = w.random.randint(1, 4), fixed(w, masked(w.draw.wide(), 3))
    w.line(f"{VECTOR} {items}({size}, 1);")
    if not slip or w.chance(.5):
        w.line(f"{items}.reserve({size + 3 - slip});")
    first = _element(w, items)
    match w.random.randrange(4):
        case 0:
            w.line(f"{items}.resize({size} + {count});")
        case 1:
            w.line(f"{items}.insert({items}.end(), {count}, 2);")
        case 2:
            helper = w.global_name("extend")
            with w.function(f"void {helper}({VECTOR} &items, int count)", []):
                with w.loop("while (count-- > 0)"):
                    w.line("items.emplace_back(count);")
            w.line(f"{helper}({items}, {count});")
        case _:
            with w.loop(f"for (int {i} = 0; {i} < {count}; {i}++)"):
                w.line(f"{items}.push_back({i});")
    w.look_at(first)


def storage_released(w: Writer) -> None:
    """A swap or a move hands the elements on, so they end with the heir."""
    items, (gone, wanted) = w.name("items"), exclusive(w)
    w.line(f"{VECTOR} {items} = {{1, 2, 3}};")
    first = _element(w, items)
    if w.chance(.3):
        items = declare(w, VECTOR, f"std::move({items})", "heir")
    with w.block(f"if ({gone})"):
        w.line(w.random.choice([f"{items} = {VECTOR}(8, 1);",
                                f"{VECTOR}().swap({items});",
                                f"{items}.reserve(64);"]))
    with when(w, wanted):
        w.look_at(first)


def grown_while_walked(w: Writer) -> None:
    items, item = w.name("items"), w.name("item")
    w.line(f"{VECTOR} {items} = {{1, 2, 3}};")
    with w.loop(f"for (int {item} : {items})"):
        with w.block(f"if ({item} == ({small(w, 15)}))"):
            w.line(f"{items}.push_back(20);")
            if not w.slip():
                w.line("break;")


def erased_node(w: Writer) -> None:
    """The other nodes of a list or a map stay where they are."""
    items, at = w.name("items"), w.name("at")
    key = fixed(w, masked(w.draw.wide(), 7))
    if w.chance(.5):
        type = w.random.choice(["map", "unordered_map"])
        w.line(f"std::{type}<int, int> {items} = {{{{1, 5}}, {{2, 6}}}};")
        kept = declare(w, "int &", f"{items}[2]", "kept")
        w.line(f"{items}[{key} + 8] = 1;")
        with w.block(f"if ({key} != {1 if w.slip() else 2})"):
            w.line(f"{items}.erase({key});")
        return w.look_at(kept)
    w.line(f"std::list<int> {items} = {{1, 2, 3}};")
    with w.loop(f"for (auto {at} = {items}.begin(); {at} != {items}.end(); "
                f"++{at})"):
        with w.block(f"if (*{at} == {key})"):
            w.line(f"{items}.erase({at});")
            if not w.slip():
                w.line("break;")


def stale_text(w: Writer) -> None:
    type, take = w.random.choice([("std::string_view", "{}"),
                                  ("const char *", "{}.c_str()")])
    text, (gone, wanted) = declare(w, STRING, LONG_TEXT, "text"), exclusive(w)
    view = declare(w, type, take.format(text), "view")
    with w.block(f"if ({gone})"):
        match w.random.randrange(4):
            case 0:
                w.line(f"{text}.append(100, '.');")
            case 1:
                inner = declare(w, STRING, w.random.choice(
                    ['"short"', LONG_TEXT]), "inner")
                w.line(f"{view} = {take.format(inner)};")
            case 2:
                temporary = w.random.choice([f"({text} + '!')",
                                             f"{text}.substr(2)"])
                w.line(f"{view} = {take.format(temporary)};")
            case _:
                helper = w.global_name("trimmed")
                with w.function(f"{type} {helper}({STRING} copy)", []):
                    w.line(f"return {take.format('copy')};")
                w.line(f"{view} = {helper}({text});")
    with when(w, wanted):
        w.look_at(f"{view}[1]")


OWNERS: Weights = {emptied: 6, borrowed: 5, last_user: 3, owned_twice: 1}
INVALIDATION: Weights = {
    across_growth: 6, storage_released: 3, grown_while_walked: 1,
    erased_node: 3, stale_text: 5,
}
