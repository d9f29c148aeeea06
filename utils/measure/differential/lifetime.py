"""Memory that is used or released after its end, or by the wrong function."""

from typing import NamedTuple

from measure.differential.blocks import cast
from measure.differential.entry import entry, few_scalars, small_function
from measure.differential.expressions import masked, minus
from measure.differential.pointers import (
    NUMBER, TEXT, Thing, any_thing, carry, declare, exclusive, fixed,
    linked_list, meanwhile, node_type, null, on_stack, small, through_helpers,
    use, when, zeroed,
)
from measure.differential.program import Argument
from measure.differential.writer import Weights, Writer


class Family(NamedTuple):
    """An expression that makes a block, and the statement that releases it."""

    make: str
    release: str


def _families(w: Writer, thing: Thing) -> list[Family]:
    families = [Family(zeroed(w, thing), "free({});")]
    if w.is_cxx:
        families.append(
            Family(f"new {thing.type}[{thing.count or 1}]()", "delete[] {};"))
    if w.is_cxx and not thing.count:
        families.append(Family(f"new {thing.type}()", "delete {};"))
    return families


def _allocate(w: Writer, thing: Thing) -> tuple[str, Family]:
    family = w.random.choice(_families(w, thing))
    made = family.make
    if thing == TEXT and "alloc" in made and w.chance(.5):
        made = 'strdup("1234567")'
    if w.chance(.25):
        helper = w.global_name("create")
        with w.function(f"{thing.pointer}{helper}(void)", []):
            w.line(f"return {made};")
        return declare(w, thing.pointer, f"{helper}()"), family
    pointer = declare(w, thing.pointer, made)
    if "new" not in made and w.chance(.5):
        w.leave_if(f"!{pointer}")
    return pointer, family


def _release(w: Writer, thing: Thing, family: Family, pointer: str) -> None:
    if w.chance(.55):
        return w.line(family.release.format(pointer))
    helper = w.global_name("dispose")
    with w.function(f"int {helper}({thing.pointer}p)", []):
        w.line(family.release.format("p"))
        w.line("return 0;")
    helper = through_helpers(w, thing.pointer, helper)
    if w.chance(.2):
        target, helper = helper, w.name("action")
        w.line(f"int (*{helper})({thing.pointer}) = {target};")
    w.line(f"{helper}({pointer});")


def _use_or_release(w: Writer, thing: Thing, family: Family,
                    pointer: str) -> None:
    if w.chance(.35):
        _release(w, thing, family, pointer)
    else:
        use(w, thing, pointer)


def _release_then_use(w: Writer, thing: Thing, family: Family,
                      pointer: str) -> None:
    done, wanted = exclusive(w)
    alias = carry(w, thing.pointer, pointer)
    with w.block(f"if ({done})"):
        _release(w, thing, family, pointer)
    meanwhile(w)
    with when(w, wanted):
        _use_or_release(w, thing, family, alias)


def after_release(w: Writer) -> None:
    thing = any_thing(w)
    pointer, family = _allocate(w, thing)
    _release_then_use(w, thing, family, pointer)


def given_block(w: Writer) -> None:
    """An entry function that may release its argument."""
    thing = any_thing(w)
    family = w.random.choice(_families(w, thing))
    w.arguments.append(Argument("p", f"{thing.pointer}p",
                                f"{thing.pointer}p = {family.make};"))
    with entry(w, few_scalars(w)):
        _release_then_use(w, thing, family, "p")


def not_reset(w: Writer) -> None:
    """The pointer is cleared or renewed after its release, but not its copy.
    """
    thing = any_thing(w)
    pointer, family = _allocate(w, thing)
    copy = declare(w, thing.pointer, pointer, "copy")
    with w.block(f"if ({w.draw.rare()})"):
        _release(w, thing, family, pointer)
        w.line(f"{pointer} = {w.random.choice([null(w), family.make])};")
    meanwhile(w)
    with when(w, pointer):
        _use_or_release(w, thing, family, copy if w.slip() else pointer)


def consumed_on_error(w: Writer) -> None:
    thing, helper = any_thing(w), w.global_name("submit")
    x = fixed(w, w.draw.wide())
    pointer, family = _allocate(w, thing)
    with w.function(f"int {helper}({thing.pointer}p, int code)", []):
        with w.block(f"if (code == {w.draw.inside(x)})"):
            _release(w, thing, family, "p")
            w.line("return -2;")
        w.line("return code & 1 ? -1 : 0;")
    test = w.random.choice(["< 0", "!= -1"] if w.slip() else ["== -1", "> -2"])
    with when(w, f"{helper}({pointer}, {x}) {test}"):
        _use_or_release(w, thing, family, pointer)


def shared_exit(w: Writer) -> None:
    thing, label = any_thing(w), w.name("cleanup")
    pointer, family = _allocate(w, thing)
    with w.block(""):
        with w.block(f"if ({w.draw.rare()})"):
            _release(w, thing, family, pointer)
            if not w.slip():
                w.line(f"{pointer} = {null(w)};")
            w.line(f"goto {label};")
        use(w, thing, pointer)
    w.line(f"{label}:;", traced=False)
    w.line(family.release.format(pointer))


def released_in_loop(w: Writer) -> None:
    thing, i = any_thing(w), w.name("i")
    pointer, family = _allocate(w, thing)
    count, last = (fixed(w, masked(w.draw.wide(), 7)) for _ in range(2))
    with w.loop(f"for (int {i} = 0; {i} < {count}; {i}++)"):
        use(w, thing, pointer)
        with w.block(f"if ({i} == {last})"):
            _release(w, thing, family, pointer)
            if not w.slip():
                w.line(w.random.choice(["break;",
                                        f"{pointer} = {family.make};"]))


def after_growth(w: Writer) -> None:
    """A pointer into a block is kept while `realloc` moves the block."""
    thing, type = NUMBER, f"struct {w.global_name('Pool')}"
    reserve, pool = w.global_name("reserve"), w.name("pool")
    w.define(f"{type} {{ int room; int *items; }};")
    with w.function(f"void {reserve}({type} *pool, int room)", []):
        with w.block("if (room > pool->room)"):
            w.line(f"int *moved = {cast(w, 'int')}"
                   "realloc(pool->items, room * sizeof(int));")
            with w.block("if (!moved)"):
                w.line("exit(2);")
            w.line("pool->items = moved;")
            w.line("pool->room = room;")
    room = w.random.randint(4, 14)
    w.line(f"{type} {pool} = {{{room}, {cast(w, 'int')}"
           f"calloc({room}, sizeof(int))}};")
    element = f"{pool}.items + {w.random.randrange(4)}"
    pointer = carry(w, thing.pointer, declare(w, thing.pointer, element))
    is_kept = w.slip()
    fits = not is_kept and w.chance(.4)
    w.line(f"{reserve}(&{pool}, {small(w, 3 if fits else 15)});")
    if not (is_kept or fits):
        w.line(f"{pointer} = {element};")
    use(w, thing, pointer)


def after_scope(w: Writer) -> None:
    thing, (inner, wanted) = any_thing(w), exclusive(w)
    pointer = declare(w, thing.pointer, on_stack(w, thing))
    with w.block(f"if ({inner})"):
        w.line(f"{pointer} = {on_stack(w, thing)};")
        if w.chance(.4):
            use(w, thing, pointer)
    pointer = carry(w, thing.pointer, pointer)
    meanwhile(w)
    with when(w, wanted):
        use(w, thing, pointer)


def after_return(w: Writer) -> None:
    thing, (own, wanted) = any_thing(w), exclusive(w)
    helper = w.global_name("choose")
    pointer = declare(w, thing.pointer, on_stack(w, thing))
    if w.chance(.5):
        with w.function(f"{thing.pointer}{helper}({thing.pointer}given, "
                        "bool own)", []):
            local = on_stack(w, thing)
            chosen = declare(w, thing.pointer, f"own ? {local} : given")
            w.line(f"return {chosen};")
        w.line(f"{pointer} = {helper}({pointer}, {own});")
    else:
        with w.function(f"void {helper}({thing.pointer}*out, bool own)", []):
            local = on_stack(w, thing)
            with w.block("if (own)"):
                w.line(f"*out = {local};")
        w.line(f"{helper}(&{pointer}, {own});")
    with when(w, wanted):
        use(w, thing, carry(w, thing.pointer, pointer))


def not_from_heap(w: Writer) -> None:
    thing, (borrowed, owned) = any_thing(w), exclusive(w)
    family = w.random.choice(_families(w, thing))
    other = ('(char *)"default"' if thing == TEXT and w.chance(.5) else
             on_stack(w, thing, w.random.choice(["", "", "static "])))
    pointer = carry(w, thing.pointer, declare(
        w, thing.pointer, f"({borrowed}) ? {other} : {family.make}"))
    meanwhile(w)
    with when(w, owned):
        _release(w, thing, family, pointer)


def interior(w: Writer) -> None:
    start, family = _allocate(w, TEXT)
    cursor, skipped = declare(w, "char *", start), w.name("skipped")
    w.line(f"int {skipped} = {w.draw.rare()} ? 2 : 0;")
    if w.chance(.5):
        w.line(f"{cursor} += {skipped};")
    else:
        with w.loop(f"while ({cursor} - {start} < {skipped})"):
            w.line(f"{cursor}++;")
    if not w.slip():
        w.line(w.random.choice([f"{cursor} -= {skipped};",
                                f"{cursor} = {start};"]))
    _release(w, TEXT, family, carry(w, "char *", cursor))


def mismatched(w: Writer) -> None:
    if not w.is_cxx:
        return not_from_heap(w)
    thing, (other, wanted) = any_thing(w), exclusive(w)
    usual, rare = w.random.sample(_families(w, thing), 2)
    pointer = carry(w, thing.pointer, declare(
        w, thing.pointer, f"({other}) ? {rare.make} : {usual.make}"))
    with when(w, wanted):
        _release(w, thing, usual, pointer)


def freed_list(w: Writer) -> None:
    node, at = node_type(w), w.name("at")
    head = linked_list(w, node, fixed(w, masked(w.draw.wide(), 3)))
    family, slip = _families(w, node)[0], w.slip()
    if slip and w.chance(.5):
        with w.loop(f"for ({node.pointer}{at} = {head}; {at}; "
                    f"{at} = {at}->next)"):
            _release(w, node, family, at)
        return
    with w.loop(f"while ({head})"):
        first = declare(w, node.pointer, head, "first")
        w.line(f"{head} = {first}->next;")
        _release(w, node, family, first)
        if slip:
            with w.block(f"if ({w.draw.rare()})"):
                use(w, node, first)


def removed_node(w: Writer) -> None:
    """A node is freed while the list, or a cursor, may still lead to it."""
    node, remove = node_type(w), w.global_name("discard")
    head = linked_list(w, node, fixed(w, minus(masked(w.draw.wide(), 3), -1)))
    cursor, slip = declare(w, node.pointer, head, "cursor"), w.slip()
    stays_linked = slip and w.chance(.5)
    with w.function(f"void {remove}({node.pointer}*link, int key)", []):
        with w.loop("while (*link && (*link)->key != key)"):
            w.line("link = &(*link)->next;")
        w.line(f"{node.pointer}found = *link;")
        with w.block("if (found)"):
            with w.block(f"if ({'found->next' if stays_linked else 'link'})"):
                w.line("*link = found->next;")
            w.line("free(found);")
    w.line(f"{remove}(&{head}, {small(w, 7)});")
    if stays_linked or not slip:
        w.line(f"{cursor} = {head};")
    with w.loop(f"while ({cursor})"):
        w.line(f"{cursor} = {cursor}->next;")


def counted_references(w: Writer) -> None:
    type, drop = f"struct {w.global_name('Shared')}", w.global_name("drop")
    thing, (unheld, dropped) = Thing(type, 0, "{1, 0}", ""), exclusive(w)
    w.define(f"{type} {{ int users, value; }};")
    with w.function(f"void {drop}({type} *shared)", []):
        with w.block("if (--shared->users == 0)"):
            w.line("free(shared);")
    pointer = declare(w, thing.pointer, zeroed(w, thing))
    w.line(f"{pointer}->users = 1;")
    other = carry(w, thing.pointer, pointer)
    with w.block(f"if (!({unheld}))"):
        w.line(f"{other}->users++;")
    with w.block(f"if ({dropped})"):
        w.line(f"{drop}({other});")
    w.line(w.random.choice([f"{drop}({pointer});", f"{pointer}->value = 3;"]))


def owner_and_field(w: Writer) -> None:
    """Two structs may share a block, or a struct be freed before its field."""
    thing, type = any_thing(w), f"struct {w.global_name('Owner')}"
    owner, destroy = Thing(type, 0, "", ""), w.global_name("destroy")
    slip, wrong_order = w.slip(), w.chance(.3)
    w.define(f"{type} {{ int id; {thing.pointer}data; }};")
    with w.function(f"void {destroy}({type} *owner)", []):
        for block in ["owner->data", "owner"][::1 - 2 * (slip & wrong_order)]:
            w.line(f"free({block});")
    first, second = (declare(w, owner.pointer, zeroed(w, owner), "owner")
                     for _ in range(2))
    w.line(f"{first}->data = {zeroed(w, thing)};")
    with w.block(f"if ({w.draw.rare()})"):
        w.line(f"*{second} = *{first};")
        if not slip:
            w.line(f"{first}->data = {null(w)};")
    w.line(f"{destroy}({first});")
    w.line(f"{destroy}({second});")


def shallow_copy(w: Writer) -> None:
    if not w.is_cxx:
        return owner_and_field(w)
    type, name = w.global_name("Buffer"), w.name("buffer")
    with w.definition():
        with w.block(f"namespace {{ struct {type}", close="}; }",
                     traced=False):
            w.line("int *items = new int[4]();", traced=False)
            with w.block(f"~{type}()", traced=False, is_frame=True):
                w.line("delete[] items;")
    w.line(f"{type} {name};")
    with w.block(f"if ({w.draw.rare()})"):
        w.line(f"{type} {'' if w.slip() else '&'}{w.name('other')} = {name};")
    w.look_at(f"{name}.items[1]")


def dangling_reference(w: Writer) -> None:
    """`std::max` returns a reference, which may be to a temporary."""
    if not w.is_cxx:
        return after_scope(w)
    x = fixed(w, w.draw.wide())
    larger = declare(w, "const int &" if w.slip() else "const int",
                     f"std::max({x}, {w.draw.inside(x)})", "larger")
    w.look_at(larger)


LIFETIME_FUNCTIONS: Weights = {small_function: 8, given_block: 1}
LIFETIME: Weights = {
    after_release: 10, not_reset: 4, consumed_on_error: 3, shared_exit: 2,
    released_in_loop: 2, after_growth: 4, after_scope: 4, after_return: 4,
    not_from_heap: 3, interior: 2, mismatched: 3, freed_list: 3,
    removed_node: 2, counted_references: 2, owner_and_field: 2,
    shallow_copy: 2, dangling_reference: 1,
}
