"""Shapes made of a few numbers: counters, settings, flags and pairs."""

from measure.differential.modules.draft import (
    SIGNED, UNSIGNED, Draft, among, number, payload,
)
from measure.differential.modules.module import Parameter


def divider(d: Draft) -> None:
    """A setting that is divided by."""
    kind = d.any("uint8_t", "uint16_t", "unsigned", "int")
    limit = d.constant("LONGEST", 10, 60, 100)
    d.guards(d.variable(kind, "period", d.any("1", "8", "LONGEST")),
             "{0} > 0 && {0} <= LONGEST", "1", limit)
    wanted = number(kind, "wanted", limit)
    if d.chance(40):
        d.setup([wanted], d.any(
            "assert(wanted > 0 && wanted <= LONGEST); $period = wanted;",
            "$period = wanted > 0 && wanted <= LONGEST ? wanted : 1;"))
    d.function("void", "set_period", [wanted], d.pick(d.any(
        "if (wanted < 1 || wanted > LONGEST) return; $period = wanted;",
        "if (wanted > LONGEST) wanted = LONGEST; "
        "$period = wanted < 1 ? 1 : wanted;"),
        "if (wanted > LONGEST) return; $period = wanted;"))
    d.query("unsigned", "rate", [payload("uint16_t", "ticks")],
            f"return ticks {d.any('/', '%')} $period;")
    if d.chance(50):
        d.function("void", "faster", [], f"""
            if ($period > {d.pick(1, 0)}) $period{d.any("--", " /= 2")};""")
    if d.chance(40):
        d.function("void", "slower", [], d.pick(
            "if ($period <= LONGEST / 2) $period *= 2;",
            *["$period *= 2;"] * (kind != "int")))


def average(d: Draft) -> None:
    """The mean of the last few samples."""
    size = d.constant("SIZE", 4, 5, 8, 10, 16)
    kind = d.any(*UNSIGNED, "int")
    d.data("uint16_t", "window", "[SIZE]")
    d.variables[-1].initial = "{0}"
    d.data("uint32_t", "sum")
    d.guards_index(d.variable(kind, "next"), "< SIZE", size)
    d.variable(kind, "count")
    has_flag = d.chance(50)
    if has_flag:
        d.flag("primed")
    d.function("void", "add", [payload("uint16_t", "sample")], f"""
        $sum += sample - $window[$next];
        $window[$next] = sample;
        if (++$next {d.pick(">=", ">")} SIZE) $next = 0;
        {d.pick("if ($count < SIZE) $count++;",
                *["$count = $next;"] * has_flag,
                *["$count++;"] * (has_flag and kind == "uint8_t"))}
        {"$primed = true;" * has_flag}""")
    d.query("uint32_t", "mean", [], f"""
        if ({"!$primed" if has_flag else "$count == 0"}) return 0;
        return $sum / $count;""")
    if d.chance(40):
        d.query("uint32_t", "spread", [payload("uint32_t", "squares")], f"""
            if ($count < {d.pick(2, 1)}) return 0;
            return squares / ($count - 1);""")
    d.function("void", "reset", [], f"""
        memset($window, 0, sizeof $window);
        $sum = 0; $next = 0; $count = 0;
        {d.pick("$primed = false;", "") if has_flag else ""}""")


def calibration(d: Draft) -> None:
    """A flag says that a divisor is set."""
    kind = d.any("int", "int16_t", "uint16_t")
    d.variable(kind, "span")
    d.flag("is_ready")
    d.function("bool", "calibrate", [number(kind, "measured", 4)], d.pick(
        d.any("if (measured <= 0) return false; $span = measured; "
              "$is_ready = true; return true;",
              "$span = measured; $is_ready = measured > 0; return $is_ready;"),
        "$span = measured; if (measured <= 0) return false; "
        "$is_ready = true; return true;"))
    d.query("int", "scale", [payload("int16_t", "raw")], d.any(
        "if (!$is_ready) return 0; return raw * 100 / $span;",
        "return $is_ready ? raw * 100 / $span : raw;"))
    notify = d.hook("on_change") * d.chance(30)
    d.function("void", "forget", [], d.pick(
        f"$is_ready = false; $span = 0; {notify}",
        f"$span = 0; {notify} {'$is_ready = false;' * bool(notify)}"))


def selection(d: Draft) -> None:
    """A flag, or the value -1, says that an index is not set."""
    size = d.constant("CHANNELS", 3, 4, 6, 8, 12)
    d.data("uint16_t", "gains", "[CHANNELS]")
    chosen = d.variable(d.any(*SIGNED), "chosen", "-1")
    if has_flag := d.chance(50):
        d.flag("is_active")
    else:
        d.guards(chosen, "{0} >= -1 && {0} < CHANNELS", "-1", size)
    is_unset = "!$is_active" if has_flag else d.any("$chosen < 0",
                                                    "$chosen == -1")
    d.function("bool", "choose", [number("int", "channel", size)], f"""
        if ({d.pick("channel < 0 || channel >= CHANNELS",
                    "channel < 0 || channel > CHANNELS",
                    "channel >= CHANNELS")}) return false;
        $chosen = channel;
        {"$is_active = true;" * has_flag}
        return true;""")
    d.function("void", "release", [], "$chosen = -1; " + (
        d.pick("$is_active = false;", "") if has_flag else ""))
    notify = d.hook("on_change") * d.chance(25)
    early, late = d.pick(("", notify), *[(notify, "")] * bool(notify))
    d.function("void", "set_gain", [payload("uint16_t", "gain")], f"""
        if ({is_unset}) return;
        {early}
        $gains[$chosen] = gain;
        {late}""")
    if d.chance(40):
        d.function("void", "previous", [], f"""
            if ({is_unset}) return;
            $chosen = {d.pick("($chosen + CHANNELS - 1) % CHANNELS",
                              "($chosen - 1) % CHANNELS")};""")


def interval(d: Draft) -> None:
    """Two ends that must stay apart."""
    kind = d.any("int16_t", "uint8_t", "uint16_t", "int8_t")
    d.variable(kind, "low")
    d.variable(kind, "high", "100")
    values = [-128, -1, 0, 1, 2, 3, 99, 100, 101, 127, 255]
    ends = [among(kind, "from", values), among(kind, "to", values)]
    if d.chance(40):
        d.setup(ends, "assert(from < to); $low = from; $high = to;")
    d.function("void", "set_range", ends, f"""
        if (from {d.pick(">=", ">")} to) return;
        $low = from;
        $high = to;""")
    if d.chance(50):
        d.function("void", "set_high", ends[1:], f"""
            if ({d.pick("to > $low", "to >= $low", "to > 0")}) $high = to;""")
    if d.chance(30):
        d.function("void", "narrow", [], f"""
            if ($high - $low > {d.pick(2, 1)})
              $low++;
              $high--;""")
    d.query("int", "percent", [payload(kind, "value")],
            "return (value - $low) * 100 / ($high - $low);")


def screen(d: Draft) -> None:
    """A row and a column."""
    rows = d.constant("ROWS", 2, 4, 8)
    columns = d.constant("COLUMNS", 8, 16, 20)
    kind = d.any("uint8_t", "unsigned", "int")
    is_flat = d.chance(40)
    d.data("char", "cells",
           "[ROWS * COLUMNS]" if is_flat else "[ROWS][COLUMNS]")
    d.guards_index(d.variable(kind, "row"), "< ROWS", rows)
    d.variable(kind, "column")
    d.function("void", "new_line", [], "$column = 0; " + d.any(
        f"if (++$row {d.pick('>=', '>')} ROWS) $row = 0;",
        f"if ($row < {d.pick('ROWS - 1', 'ROWS')}) $row++;"),
        d.any("public", "helper"))
    d.function("void", "put", [payload("char", "c")], f"""
        $cells[$row{" * COLUMNS + " if is_flat else "]["}$column] = c;
        if (++$column {d.pick(d.any(">=", "=="), ">")} COLUMNS)
          @new_line();""")
    if d.chance(50):
        x = among("uint8_t", "x", [0, 1, rows, columns - 1, columns, 255])
        y = among("uint8_t", "y", [0, rows - 1, rows, columns - 1, 255])
        d.function("void", "move_to", [x, y], f"""
            if (x >= COLUMNS || y >= {d.pick("ROWS", "COLUMNS")}) return;
            $column = x;
            $row = y;""")
    if d.chance(30):
        d.function("void", "tab", [], f"""
            $column = ($column + 4) & ~3;
            {d.pick("if ($column >= COLUMNS) @new_line();", "")}""")


def calendar(d: Draft) -> None:
    """A month, counted from 1."""
    d.preamble.append("static const uint8_t days[12] = "
                      "{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};")
    kind = d.any("uint8_t", "int", "unsigned")
    d.guards(d.variable(kind, "month", "1"), "{0} >= 1 && {0} <= 12", "1", 12)
    d.variable(kind, "day", "1")
    d.query("int", "month_length", [],
            f"return days[$month{d.pick(' - 1', '')}];",
            d.any("public", "helper"))
    d.function("void", "next_day", [], f"""
        if (++$day <= @month_length()) return;
        $day = 1;
        {d.pick_test(d.any("if (++$month > 12) $month = 1;",
                           "$month = $month % 12 + 1;"),
                     "$month = ($month + 1) % 12;", untested="$month++;")}""")
    if d.chance(70):
        d.function("void", "set_month", [number(kind, "to", 12)], f"""
            if ({d.pick("to < 1 || ", "")}to > 12) return;
            $month = to;
            $day = 1;""")


def backoff(d: Draft) -> None:
    """A count of failures that a delay grows with."""
    uses_table = d.chance(50)
    limit = d.constant("STEPS", *([4, 5, 6] if uses_table else [8, 16, 32]))
    if uses_table:
        delays = ", ".join(str(10 << step) for step in range(limit))
        d.preamble.append(f"static const uint16_t delays[] = {{{delays}}};")
    d.guards_index(d.variable(d.any(*UNSIGNED, "int"), "failures"),
                   "< STEPS", limit)
    d.function("void", "failed", [], d.pick_test(
        "if ($failures < STEPS - 1) $failures++;",
        "if ($failures < STEPS) $failures++;", untested="$failures++;"))
    d.function("void", "succeeded", [], d.pick_test(
        d.any("$failures = 0;", "if ($failures > 0) $failures--;",
              "$failures /= 2;"), untested="$failures--;"))
    d.query("uint32_t", "delay", [], "return delays[$failures];"
            if uses_table else "return 1u << $failures;")


def credits(d: Draft) -> None:
    """Two counts with a fixed sum, which the module asserts."""
    d.constant("TOTAL", 2, 3, 4, 8)
    kind = d.any("int", "unsigned", "uint8_t")
    d.variable(kind, "spare", "TOTAL")
    d.variable(kind, "lent")
    check = d.any("assert($spare + $lent == TOTAL);",
                  "assert($spare <= TOTAL && $lent <= TOTAL);")
    if d.chance(40):
        d.query("void", "check", [], check, "helper")
        check = "@check();"
    d.function("bool", "borrow", [], f"""
        if ($spare == 0) return false;
        $spare--;
        $lent++;
        {check}
        return true;""")
    d.function("void", "give_back", [], f"""
        if ({d.pick("$lent == 0", "$spare > TOTAL")}) return;
        $lent--;
        $spare++;
        {check}""")
    d.function("void", "reset", [],
               f"$spare = TOTAL; {d.pick('$lent = 0;', '')}")


def sink(d: Draft) -> None:
    """A flag says that a pointer is set."""
    d.variable("uint32_t *", "target", "NULL")
    d.flag("is_on")
    target = Parameter("uint32_t *to", [0, 1], "Spare({})", is_pointer=True)
    d.function("void", "attach", [target], d.any(
        "if (!to) return; $target = to;", "assert(to); $target = to;"))
    d.function("bool", "start", [], """
        if (!$target) return false;
        $is_on = true;
        return true;""")
    d.function("void", "detach", [],
               f"$target = NULL; {d.pick('$is_on = false;', '')}")
    d.function("void", "report", [payload("uint32_t", "value")],
               "if ($is_on) *$target = value;")


CONTROLS = {divider: 3, average: 2, calibration: 2, selection: 2, interval: 2,
            screen: 2, calendar: 1, backoff: 2, credits: 1, sink: 1}
