"""Calls of the C library that read or write a buffer."""

from measure.differential.blocks import cast
from measure.differential.entry import LONGEST, entry, scalar
from measure.differential.expressions import Value, masked
from measure.differential.program import Argument, Input
from measure.differential.sites import (
    declare_array, define_table, divide, position,
)
from measure.differential.writer import Weights, Writer

# Longer than any buffer for text, so a longer text acts as this one does.
LONG_TEXT = 40


def text_buffer(w: Writer, size: int, initial: str = "") -> str:
    name = w.name("text")
    w.line(f"char {name}[{size}]{f' = {initial}' if initial else ''};")
    return name


def use_text(w: Writer, text: str) -> None:
    """Writes a site that depends on nothing but the length of a string."""
    size, slip = w.random.randint(6, 16), w.slip()
    fits = f"strlen({text}) {'<=' if slip else '<'}"
    match w.random.randrange(7):
        case 0:
            to = text_buffer(w, size)
            with w.block(f"if ({fits} sizeof {to})"):
                w.line(f"strcpy({to}, {text});")
        case 1:
            to = text_buffer(w, size, '"id="')
            with w.block(f"if (strlen({to}) + {fits} sizeof {to})"):
                w.line(f"strcat({to}, {text});")
        case 2:
            to = text_buffer(w, size)
            with w.block(f"if ({fits} sizeof {to} - 2)"):
                w.line(f'sprintf({to}, "[%s]", {text});')
        case 3:
            to = text_buffer(w, size)
            w.line(f"strncpy({to}, {text}, sizeof {to});")
            if not slip:
                w.line(f"{to}[sizeof {to} - 1] = 0;")
            w.let(Value(f"strlen({to})", 0, size - 1))
        case 4:
            to = w.name("copy")
            w.line(f"char *{to} = {cast(w, 'char')}"
                   f"malloc(strlen({text}){'' if slip else ' + 1'});")
            w.leave_if(f"!{to}")
            w.line(f"strcpy({to}, {text});")
            w.line(f"free({to});")
        case 5:
            to = text_buffer(w, size)
            w.look_at(f'sscanf({text}, "%{size - (not slip)}s", {to})')
        case _:
            to, end = text_buffer(w, size), w.name("end")
            w.line(f'int {end} = snprintf({to}, sizeof {to}, "%s", {text});')
            with w.block(f"if ({end} >= 0 && {end} "
                         f"{'<=' if slip else '<'} {size})"):
                w.line(f"{to}[{end}] = '\\n';")


def computed_text(w: Writer) -> None:
    if w.chance(.5):
        text = w.name("word")
        short, long = (f'"{"abcdefghijklmnopqrst"[:length]}"' for length in
                       (w.random.randint(1, 5), w.random.randint(6, 16)))
        w.line(f"const char *{text} = {w.draw.condition()} ? {long} : "
               f"{short};")
    else:
        length = w.let(masked(w.draw.wide(), 31))
        text = text_buffer(w, 32)
        w.line(f"memset({text}, '-', {length});")
        w.line(f"{text}[{length}] = 0;")
    use_text(w, text)


def text_function(w: Writer) -> None:
    w.arguments.append(Argument(
        "s", "const char *s", "char *s = makeText({0});",
        [Input("strlen(s)", range(LONG_TEXT), range(LONGEST + 1))]))
    with entry(w, [scalar(w, "a", "unsigned char", bits=4)]):
        use_text(w, "s")


def counted_bytes(w: Writer) -> None:
    array, type, size = declare_array(w)
    other = w.name("other")
    call = w.random.choice([
        f"memcpy({array}, {other}", f"memcpy({other}, {array}",
        f"memmove({array}, {other}", f"memset({array}, 0",
        f"memcmp({array}, {other}",
    ])
    if other in call:
        w.line(f"{type} {other}[16] = {{0}};")
    with position(w, size + 1) as count:
        text = f"{call}, {count} * sizeof({type}))"
        if call.startswith("memcmp"):
            w.let(Value(f"({text} == 0)", 0, 1))
        else:
            w.line(f"{text};")
    w.let(Value(f"{array}[{w.random.randrange(size)}]", 0, 127))


def moved_bytes(w: Writer) -> None:
    array, _, size = declare_array(w)
    with position(w, size - 1) as at:
        w.line(f"memmove({array} + {at}, {array}, 2 * sizeof *{array});")
    w.let(Value(f"{array}[{w.random.randrange(size)}]", 0, 127))


def padded_copy(w: Writer) -> None:
    size = w.random.randint(4, 12)
    to = text_buffer(w, size)
    with position(w, size + 1, may_be_negative=False) as count:
        w.line(f'strncpy({to}, "abc", {count.bare});')


def printed_number(w: Writer) -> None:
    x = w.let(w.draw.wide())
    format = w.random.choice(["%d", "#%d", "%03d", "%x", "%d%%"])
    ends = [end % (1 << 32) if "x" in format else end
            for end in (x.low, x.high)]
    longest = max(len(format % end) for end in ends)
    to = text_buffer(w, longest + (not w.slip()))
    if w.chance(.7):
        w.line(f'sprintf({to}, "{format}", {x});')
    else:
        w.line(f'snprintf({to}, {longest + 1}, "{format}", {x});')


def found_letter(w: Writer) -> None:
    (table, size), slip = define_table(w), w.slip()
    letters = text_buffer(w, size + 1,
                          f'"{"abcdefghijklmnopqrstuvwxyz"[:size]}"')
    letter, found = masked(w.draw.wide(), 127), w.name("found")
    # `strchr` also finds the terminator.
    w.line(f"const char *{found} = strchr({letters}, {letter.bare});")
    with w.block(f"if ({found}{'' if slip else f' && *{found}'})"):
        w.let(Value(f"{table}[{found} - {letters}]", 0, 127))


def parsed_number(w: Writer) -> None:
    text, number = w.name("word"), w.let(Value("1", 0, 99))
    low = 0 if w.slip() else w.random.randint(1, 9)
    w.line(f'const char *{text} = {w.draw.condition()} ? "{low}" : '
           f'"{w.random.randint(10, 99)}";')
    with w.block(f'if (sscanf({text}, "%d", &{number}) == 1)'):
        divide(w, number.text)


def quotient(w: Writer) -> None:
    x, y = w.draw.value(), w.draw.wide()
    divisor = f"{y} ^ {w.draw.inside(y)}" if w.slip() else f"{y} | 1"
    w.let(Value(f"div({x.bare}, {divisor}).{w.random.choice(['quot', 'rem'])}",
                min(x.low, 0), max(x.high, 0)))


LIBRARY: Weights = {
    computed_text: 10, counted_bytes: 8, moved_bytes: 2, padded_copy: 1,
    printed_number: 4, found_letter: 2, parsed_number: 1, quotient: 2,
}
