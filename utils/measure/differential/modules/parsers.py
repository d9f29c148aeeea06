"""Shapes that take input a piece at a time: lines, frames, bits and events."""

from measure.differential.modules.draft import (
    UNSIGNED, Draft, among, buffer, number, payload,
)

SIZES = (8, 12, 16, 20, 32, 64, 80)


def _append(d: Draft, size: int, end: str, advance: str) -> None:
    """A function that copies a block to `end`, after `used` bytes."""
    fits = d.pick(d.any("n > SIZE - used", "used + n > SIZE"),
                  "n > SIZE", "used + n > SIZE + 1")
    lengths = among("uint16_t", "n", [*range(size + 3), 255, 256, 65535])
    d.function("bool", "append", [buffer("const char *bytes"), lengths], f"""
        size_t used = (size_t)({end} - $text);
        if ({fits}) return false;
        REQUIRE(used + n <= SIZE);
        memcpy({end}, bytes, n);
        {advance} += n;
        return true;""")


def line(d: Draft) -> None:
    """The line editor of a console."""
    size = d.constant("SIZE", *SIZES)
    d.data("char", "text", "[SIZE]")
    d.guards_index(d.variable(d.any(*UNSIGNED, "int"), "length"),
                   "< SIZE", size)
    run = d.hook("run_command") * d.chance(60)
    d.function("void", "finish", [], f"""
        $text[$length] = 0;
        {run}
        $length = 0;""", "helper")
    erase = "" if d.chance(50) else f"""
        else if (c == 8)
          {d.pick_test("if ($length > 0) ")}$length--;"""
    store = f"""
        else if ($length < {d.pick("SIZE - 1", "SIZE")})
          $text[$length++] = c;""" if d.chance(60) else f"""
        else
          $text[$length++] = c;
          if ($length {d.any("==", ">=")} {d.pick("SIZE - 1", "SIZE")})
            @finish();"""
    d.function("void", "feed", [among("char", "c", b"\0\b\n\r a")], f"""
        if (c == 10{d.any("", " || c == 13")})
          @finish();{erase}{store}""")
    if d.chance(30):
        d.query("char", "last", [],
                "return $length ? $text[$length - 1] : 0;")


def block_writer(d: Draft) -> None:
    """Output that is collected until the buffer is full."""
    size = d.constant("SIZE", *SIZES)
    d.data("char", "text", "[SIZE]")
    d.guards_index(d.variable(d.any(*UNSIGNED), "filled"), "<= SIZE", size)
    send = d.hook("transmit") * d.chance(60)
    d.function("void", "flush", [], f"{send} $filled = 0;")
    d.function("void", "put", [payload("char", "c")], f"""
        if ($filled {d.pick(d.any("==", ">="), ">")} SIZE) @flush();
        $text[$filled++] = c;""")
    if d.chance(40):
        d.function("void", "put_word", [payload("uint16_t", "word")], f"""
            if ({d.pick("$filled + 2 > SIZE", "$filled >= SIZE")}) @flush();
            $text[$filled++] = (char)(word >> 8);
            $text[$filled++] = (char)word;""")
    if d.chance(60):
        _append(d, size, "($text + $filled)", "$filled")


def cursor(d: Draft) -> None:
    """The same with a pointer for an index."""
    size = d.constant("SIZE", *SIZES)
    d.data("char", "text", "[SIZE]")
    d.variable("char *", "end", "$text")
    d.function("bool", "put", [payload("char", "c")], f"""
        if ($end {d.pick(d.any("==", ">="), ">")} $text + SIZE) return false;
        REQUIRE($end < $text + SIZE);
        *$end++ = c;
        return true;""")
    d.function("void", "rewind_all", [], "$end = $text;")
    if d.chance(50):
        d.function("char", "take_back", [], f"""
            if ($end {d.pick("==", "<")} $text) return 0;
            REQUIRE($end > $text);
            return *--$end;""")
    if d.chance(40):
        _append(d, size, "$end", "$end")


def frame(d: Draft) -> None:
    """A start byte, a length, and so many bytes."""
    size = d.constant("SIZE", 4, 8, 16, 20)
    d.preamble.append("enum phase { IDLE, LENGTH, BODY, CHECK };")
    d.data("uint8_t", "body", "[SIZE]")
    d.variable(d.any("enum phase", "uint8_t"), "phase", "IDLE")
    d.guards(d.variable("uint8_t", "expected"), "{0} <= SIZE", "1", size)
    d.variable("uint8_t", "got")
    is_done = d.any("==", ">=")
    refused = d.pick("byte == 0 || byte > SIZE", "byte == 0",
                     "byte == 0 || byte > SIZE + 1",
                     *["byte > SIZE"] * (is_done == "=="))
    restart = d.pick("$got = 0;", "")
    at_start, at_end = d.any((restart, ""), (restart, ""), ("", restart))
    deliver = d.hook("on_frame") * d.chance(40)
    d.function("void", "receive",
               [among("uint8_t", "byte", [*range(size + 3), 126, 255])], f"""
        switch ($phase)
          case IDLE:
          if (byte == 126) $phase = LENGTH;
          break;
          case LENGTH:
          if ({refused})
            $phase = IDLE;
            break;
          $expected = byte;
          {at_start}
          $phase = BODY;
          break;
          case BODY:
          $body[$got++] = byte;
          if ($got {is_done} $expected) $phase = CHECK;
          break;
          default:
          $phase = IDLE;
          {at_end}
          {deliver}
          break;""")
    if d.chance(50):
        d.function("void", "time_out", [],
                   f"$phase = IDLE; {at_end and d.pick(at_end, '')}")


def machine(d: Draft) -> None:
    """States that index tables."""
    count = d.constant("STATES", 3, 4, 5, 6)
    events = d.constant("EVENTS", 2, 3, 4)
    times = ", ".join(str(d.any(5, 10, 50, 200)) for _ in range(count - 1))
    d.preamble.append("static const uint16_t durations[STATES] = "
                      f"{{{times}{d.pick(', 25', '')}}};")
    d.guards_index(d.variable(d.any("uint8_t", "int", "unsigned"), "current"),
                   "< STATES", count)
    rows = [[d.random.randrange(count) for _ in range(events)]
            for _ in range(count)]
    for state, row in enumerate(rows):
        row[d.random.randrange(events)] = (state + 1) % count
    rows[-1][0] = d.pick(rows[-1][0], count)
    if d.chance(50):
        d.preamble.append(
            "static const uint8_t moves[STATES][EVENTS] = "
            f"{str(rows).replace('[', '{').replace(']', '}')};")
        body = """
            if (event >= EVENTS) return;
            $current = moves[$current][event];"""
    else:
        body = """
            switch ($current)""" + "".join(f"""
              case {state}:""" + "".join(f"""
              if (event == {event}) $current = {target};"""
                                         for event, target in enumerate(row)
                                         if target != state) + """
              break;""" for state, row in enumerate(rows))
    d.function("void", "handle", [number("unsigned", "event", events)], body)
    d.query("unsigned", "progress", [payload("uint16_t", "elapsed")],
            "return elapsed * 100u / durations[$current];")
    if d.chance(30):
        d.function("void", "skip", [], f"""
            if ($current < {d.pick("STATES - 1", "STATES")}) $current++;""")


def bits(d: Draft) -> None:
    """Bits that are collected in a word."""
    width = d.constant("WIDTH", 32)
    d.data("uint32_t", "word")
    d.guards_index(d.variable(d.any("uint8_t", "unsigned", "int"), "filled"),
                   "< WIDTH", width)
    emit = d.hook("emit_word") * d.chance(50)
    d.function("void", "put_bit", [payload("bool", "bit")], f"""
        $word |= (uint32_t)bit << $filled;
        if (++$filled {d.pick(d.any("==", ">="), ">")} WIDTH)
          {emit}
          $word = 0;
          $filled = 0;""")
    if d.chance(50):
        d.function("void", "align", [], f"""
            $filled = ($filled + 7) & ~7;
            {d.pick("if ($filled == WIDTH) $filled = 0;", "")}""")
    if d.chance(50):
        d.query("uint32_t", "left_aligned", [], f"""
            if ($filled {d.pick("== 0", ">= WIDTH")}) return 0;
            return $word << (WIDTH - $filled);""")


def varint(d: Draft) -> None:
    """A number in groups of seven bits."""
    d.data("uint32_t", "value")
    d.guards_index(d.variable(d.any("uint8_t", "unsigned", "int"), "shift"),
                   "< 32", 32)
    byte = among("uint8_t", "byte", [0, 1, 128, 255])
    d.function("int", "feed", [byte], f"""
        $value |= (uint32_t)(byte & 127) << $shift;
        if (!(byte & 128))
          {d.pick("$shift = 0;", "$shift += 7;")}
          return 1;
        $shift += 7;
        if ($shift > {d.pick(d.any(28, 31), 35)})
          $shift = 0;
          return -1;
        return 0;""")
    d.function("uint32_t", "take", [],
               "uint32_t result = $value; $value = 0; return result;")


def reader(d: Draft) -> None:
    """A position that must stay below a limit."""
    size = d.constant("SIZE", 8, 12, 16, 32)
    kind = d.any(*UNSIGNED)
    d.data("uint8_t", "bytes", "[SIZE]")
    d.guards_index(d.variable(kind, "limit"), "<= SIZE", size)
    d.variable(kind, "position")
    d.function("void", "refill", [number(kind, "n", size)], f"""
        $limit = {d.pick_test("n < SIZE ? n : SIZE", untested="n")};
        {d.pick("$position = 0;", "")}""")
    d.function("int", "next", [], f"""
        if ($position {d.pick(d.any("==", ">="), ">")} $limit) return -1;
        return $bytes[$position++];""")
    if d.chance(50):
        d.function("void", "seek", [number(kind, "to", size)], f"""
            if (to <= {d.pick("$limit", "SIZE")}) $position = to;""")
    if d.chance(40):
        d.function("int", "next_pair", [], f"""
            if ($limit - $position < {d.pick(2, 1)}) return -1;
            $position += 2;
            return $bytes[$position - 2] << 8 | $bytes[$position - 1];""")


PARSERS = {line: 3, block_writer: 2, cursor: 1, frame: 2, machine: 3, bits: 1,
           varint: 1, reader: 2}
