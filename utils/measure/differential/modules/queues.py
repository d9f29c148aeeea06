"""Shapes that keep items in an array: rings, stacks, tables and pools."""

from measure.differential.modules.draft import (
    SIGNED, UNSIGNED, Draft, among, buffer, number, payload,
)

SIZES = (4, 5, 8, 10, 12, 16, 24, 32)


def _step(d: Draft, index: str, size: int) -> str:
    """Statements that move an index on by one, around the end."""
    forms = [
        (f"{index} = ({index} + 1) % {{}};", "SIZE", "(SIZE + 1)"),
        (f"if (++{index} {{}} SIZE) {index} = 0;", d.any("==", ">="), ">"),
        (f"{index}++; if ({index} {{}} SIZE) {index} = 0;", ">=", ">"),
        (f"{index} = {index} == {{}} ? 0 : {index} + 1;", "SIZE - 1", "SIZE"),
        (f"if ({index}++ == {{}}) {index} = 0;", "SIZE - 1", "SIZE")]
    if not size & (size - 1):
        forms += [(f"{index} = ({index} + 1) & {{}};", "(SIZE - 1)",
                   "(2 * SIZE - 1)")] * 2
    form, right, wrong = d.any(*forms)
    return form.format(d.pick(right, wrong))


def ring(d: Draft) -> None:
    """A head and a tail, with one slot kept free."""
    size = d.constant("SIZE", *SIZES)
    kind = d.any(*UNSIGNED, "int")
    d.data("uint8_t", "slots", "[SIZE]")
    d.guards_index(d.variable(kind, "head"), "< SIZE", size)
    d.variable(kind, "tail")
    if d.chance(40):
        d.query(kind, "after", [payload(kind, "at")],
                f"{_step(d, 'at', size)} return at;", "helper")
        find_next, advance = "@after($head);", "$tail = @after($tail);"
    else:
        find_next = f"$head; {_step(d, 'next', size)}"
        advance = _step(d, "$tail", size)
    when_full = d.any("return false;", "return false;", advance)
    d.function("bool", "put", [payload("uint8_t", "byte")], f"""
        {kind} next = {find_next}
        if (next == $tail)
          {when_full}
        $slots[$head] = byte;
        $head = next;
        return true;""")
    d.function("int", "get", [], f"""
        if ($head == $tail) return -1;
        int byte = $slots[$tail];
        {advance}
        return byte;""")
    if d.chance(50):
        d.query("unsigned", "used", [],
                "return ($head + SIZE - $tail) % SIZE;")
        d.query("int", "peek", [number("unsigned", "offset", size)], f"""
            if (offset >= @used()) return -1;
            return $slots[{d.pick("($tail + offset) % SIZE",
                                  "$tail + offset")}];""")
    if d.chance(25):
        d.query("int", "newest", [], f"""
            if ($head == $tail) return -1;
            return $slots[{d.pick("$head ? $head - 1 : SIZE - 1",
                                  "$head - 1")}];""")
    if d.chance(25):
        d.function("void", "write", [buffer("const uint8_t *bytes"),
                                     among("size_t", "length", range(4))], """
            for (size_t i = 0; i < length; i++)
              @put(bytes[i]);""")
    if d.chance(40):
        d.function("void", "flush", [],
                   d.any("$tail = $head;", "$head = 0; $tail = 0;"))


def fifo(d: Draft) -> None:
    """The first item and a count."""
    size = d.constant("SIZE", *SIZES)
    kind = d.any(*UNSIGNED, "int")
    d.data("int", "items", "[SIZE]")
    d.guards_index(d.variable(kind, "first"), "< SIZE", size)
    d.variable(kind, "count")
    wrap = d.any("at %= SIZE;",
                 f"if (at {d.pick('>=', '>')} SIZE) at -= SIZE;")
    d.query("bool", "is_full", [], f"return $count {d.any('==', '>=')} SIZE;",
            d.any("public", "helper"))
    d.function("bool", "push", [payload("int", "item")], f"""
        {d.any("if (@is_full()) return false;", "assert(!@is_full());")}
        {kind} at = $first + $count;
        {wrap}
        $items[at] = item;
        $count++;
        {"assert($count <= SIZE);" * d.chance(30)}
        return true;""")
    notify = d.hook("on_space") * d.chance(20)
    d.function("int", "pop", [], f"""
        if ($count == 0) return -1;
        int item = $items[$first];
        {_step(d, "$first", size)}
        $count--;
        {notify}
        return item;""")
    if d.chance(30):
        d.function("void", "skip", [number(kind, "n", size)], f"""
            if ({"n < 0 || " * (kind in SIGNED)}n > $count) n = $count;
            $first = {d.pick("($first + n) % SIZE", "$first + n")};
            $count -= n;""")


def masked_ring(d: Draft) -> None:
    """Two counters that run freely, and are reduced at each use."""
    d.constant("SIZE", 4, 8, 16)
    d.data("uint16_t", "samples", "[SIZE]")
    d.variable("uint8_t", "written")
    d.variable("uint8_t", "taken")
    reduced = d.any(" & (SIZE - 1)", " % SIZE")
    d.query("uint8_t", "level", [], "return (uint8_t)($written - $taken);")
    d.function("void", "put", [payload("uint16_t", "sample")], f"""
        if (@level() {d.pick("== SIZE", "> SIZE")}) return;
        $samples[$written++{d.pick(reduced, " & SIZE")}] = sample;
        {"assert(@level() <= SIZE);" * d.chance(50)}""")
    d.function("int", "get", [], f"""
        if ($written == $taken) return -1;
        return $samples[$taken++{d.pick(reduced, " % (SIZE + 1)")}];""")
    if d.chance(50):
        d.query("int", "second", [], f"""
            if (@level() < 2) return -1;
            return $samples[{d.pick(f"($taken + 1){reduced}",
                                    f"($taken{reduced}) + 1")}];""")


def stack(d: Draft) -> None:
    size = d.constant("SIZE", *SIZES, 64)
    d.data("unsigned", "items", "[SIZE]")
    d.guards_index(d.variable(d.any(*UNSIGNED, *SIGNED), "depth"),
                   "<= SIZE", size)
    is_strict = d.chance(20)
    is_full = d.pick(d.any("$depth >= SIZE", "$depth == SIZE"),
                     "$depth > SIZE")
    d.function("bool", "push", [payload("unsigned", "item")], f"""
        {f"assert(!({is_full}));" if is_strict
         else f"if ({is_full}) return false;"}
        {d.any("$items[$depth++] = item;", "$items[$depth] = item; ++$depth;")}
        return true;""")
    notify = d.hook("on_pop") * d.chance(20)
    early, late = d.pick(("", notify), *[(notify, "")] * bool(notify))
    d.function("unsigned", "pop", [], f"""
        {"assert($depth > 0);" if is_strict else "if ($depth == 0) return 0;"}
        {early}
        unsigned item = $items[--$depth];
        {late}
        return item;""")
    if d.chance(50):
        d.query("unsigned", "top", [], f"""
            return $depth ? $items[$depth{d.pick(" - 1", "")}] : 0;""")
    if d.chance(30):
        d.function("void", "duplicate", [], f"""
            if ($depth == 0{d.pick(" || $depth == SIZE", "")}) return;
            $items[$depth] = $items[$depth - 1];
            $depth++;""")
    if d.chance(30):
        d.function("void", "add", [], f"""
            if ($depth < {d.pick(2, 1)}) return;
            $items[$depth - 2] += $items[$depth - 1];
            $depth--;""")
    if d.chance(30):
        d.function("void", "clear", [], "$depth = 0;")


def top_index(d: Draft) -> None:
    """A stack that knows its top item, or -1."""
    size = d.constant("SIZE", *SIZES)
    d.data("char", "open", "[SIZE]")
    d.guards(d.variable(d.any(*SIGNED), "top", "-1"),
             "{0} >= -1 && {0} < SIZE", "-1", size)
    d.query("bool", "is_empty", [], f"return $top {d.any('< 0', '== -1')};",
            d.any("public", "helper"))
    d.function("bool", "enter", [payload("char", "bracket")], f"""
        if ($top {d.any("==", ">=")} {d.pick("SIZE - 1", "SIZE")})
          return false;
        $open[++$top] = bracket;
        return true;""")
    d.function("char", "leave", [], f"""
        if ({d.pick("@is_empty()", "$top < -1")}) return 0;
        return $open[$top--];""")
    if d.chance(40):
        d.function("void", "unwind", [among("uint8_t", "levels", range(6))],
                   f"$top -= levels; {d.pick('if ($top < -1) $top = -1;', '')}"
                   if d.variables[-1].kind == "int" else """
            while (levels-- > 0 && !@is_empty())
              $top--;""")


def table(d: Draft) -> None:
    """Entries that are appended, looked up and removed."""
    size = d.constant("SIZE", 4, 5, 6, 8, 10, 16)
    kind = d.any(*UNSIGNED, "int")
    negative = "at < 0 || " * (kind in SIGNED)
    d.data("unsigned", "entries", "[SIZE]")
    d.guards_index(d.variable(kind, "count"), "<= SIZE", size)
    d.function("int", "add", [payload("unsigned", "entry")], f"""
        if ($count {d.pick(">=", ">")} SIZE) return -1;
        $entries[$count] = entry;
        return (int)$count++;""")
    d.query("unsigned", "get", [number(kind, "at", size)], f"""
        if ({negative}at {d.pick(">=", ">")} $count) return 0;
        return $entries[at];""")
    if d.chance(60):
        d.query("unsigned", "total", [], f"""
            unsigned sum = 0;
            for ({kind} i = 0; i {d.pick("<", "<=")} $count; i++)
              sum += $entries[i];
            return sum;""")
    d.function("void", "drop", [number(kind, "at", size)], f"""
        if ({negative}at >= $count) return;""" + (f"""
        for ({kind} i = at; {d.pick("i + 1", "i")} < $count; i++)
          $entries[i] = $entries[i + 1];
        $count--;""" if d.chance(50) else f"""
        $entries[at] = $entries[{d.pick("--$count", "$count--")}];"""))


def pool(d: Draft) -> None:
    """Slots that are handed out in turn, with a bit for each that is taken."""
    size = d.constant("SIZE", 3, 4, 5, 6)
    d.data("uint32_t", "owners", "[SIZE]")
    d.variable("uint8_t", "taken")
    d.guards_index(d.variable(d.any(*UNSIGNED), "hint"), "< SIZE", size)
    d.function("int", "acquire", [payload("uint32_t", "owner")], f"""
        for (int tries = 0; tries < SIZE; tries++)
          unsigned at = $hint;
          {_step(d, "$hint", size)}
          if (!($taken & (1u << at)))
            $taken |= 1u << at;
            $owners[at] = owner;
            return (int)at;
        return -1;""")
    d.function("void", "release", [number("int", "at", size)], f"""
        if (at < 0 || at >= SIZE) return;
        $taken &= ~(1u << at);
        {d.pick(d.any("$hint = at;", ""), "$hint = at + 1;")}""")


def _allocation(d: Draft, count: str) -> tuple[str, str]:
    """What makes an array of so many numbers, and what releases `$items`."""
    d.variable("int *", "items", "NULL").is_block = True
    if d.is_class:
        return f"new int[{count}]", "delete[] $items;"
    return f"(int *)malloc(({count}) * sizeof(int))", "free($items);"


def vector(d: Draft) -> None:
    """An array on the heap that grows."""
    d.constant("LIMIT", 8, 12, 20)
    kind = d.any("size_t", "unsigned", "int")
    make, release = _allocation(d, "wanted")
    d.variable(kind, "count")
    d.variable(kind, "room")
    d.function("bool", "grow", [], f"""
        {kind} wanted = {d.pick("$room ? 2 * $room : 4", "2 * $room")};
        int *larger = {make};
        {"if (!larger) return false;" * (not d.is_class)}
        for ({kind} i = 0; i < $count; i++)
          larger[i] = $items[i];
        {release}
        $items = larger;
        $room = wanted;
        return true;""", "helper")
    d.function("bool", "append", [payload("int", "item")], f"""
        if ($count == LIMIT) return false;
        if ($count {d.pick("==", ">")} $room && !@grow()) return false;
        $items[$count++] = item;
        return true;""")
    d.query("int", "last", [], "return $count ? $items[$count - 1] : 0;")
    d.function("void", "clear", [], f"""
        {release}
        {d.pick("$items = NULL;", "")}
        $count = 0;
        {d.pick("$room = 0;", "")}""")


def sized_ring(d: Draft) -> None:
    """A history on the heap, of a length that its user chooses."""
    kind = d.any("size_t", "unsigned", "uint16_t")
    make, release = _allocation(d, "wanted")
    d.variable(kind, "length")
    d.variable(kind, "next")
    wanted = among(kind, "wanted", range(6))
    d.function("bool", "resize", [wanted], f"""
        if ({d.pick("wanted == 0 || ", "")}wanted > 1024) return false;
        int *fresh = {make};
        {"if (!fresh) return false;" * (not d.is_class)}
        {release}
        $items = fresh;
        $length = wanted;
        {d.pick("$next = 0;", "")}
        return true;""")
    d.function("void", "record", [payload("int", "item")], """
        if (!$items) return;
        $items[$next] = item;
        $next = ($next + 1) % $length;""")
    if d.chance(50):
        d.function("void", "close", [],
                   f"{release} {d.pick('$items = NULL;', '')}")


QUEUES = {ring: 4, fifo: 2, masked_ring: 1, stack: 3, top_index: 1, table: 2,
          pool: 1, vector: 1, sized_ring: 1}
