"""Entry functions that read a small stream.

The inputs are named as refute prints them. No function calls one reader twice,
since `'getc' returns 5` does not say which call is meant.
"""

from measure.differential.blocks import HEAP
from measure.differential.entry import LONGEST, TYPES, body, entry, value_of
from measure.differential.expressions import Value
from measure.differential.library import LONG_TEXT, text_buffer, use_text
from measure.differential.program import Argument, Input
from measure.differential.writer import Weights, Writer

BYTE = TYPES["unsigned char"]
BYTE_OR_EOF = range(-1, 256)
# How to declare the stream, and how the native run gets it.
STREAMS = {"in": ("FILE *in", "FILE *in = stdin;"),
           "fd": ("int fd", "int fd = 0;"), "": ("", "")}


def _stream(w: Writer, name: str, setup: str, *inputs: Input) -> None:
    declaration, opening = STREAMS[name]
    w.arguments.append(
        Argument(name, declaration, f"{opening} {setup}", list(inputs)))


def _put_bytes(count: int) -> str:
    return "".join(f"putByte({{{index}}}); " for index in range(count))


def _get_byte(w: Writer, reader: str) -> Value:
    byte = w.let(Value(f"{reader}(in)", 0, 255))
    w.leave_if(f"{byte} == EOF")
    return byte


def _bulk_reader(w: Writer) -> tuple[str, str, str]:
    """The function, its stream, and a call with `{}` for buffer and size."""
    return w.random.choice([("fread", "in", "fread({}, 1, {}, in)"),
                            ("read", "fd", "read(fd, {}, {})")])


def _delivered(reader: str) -> Input:
    """Unless the witness says how much arrives, zeros fill any request."""
    return Input(f"{reader}()", range(LONG_TEXT), range(LONGEST + 1),
                 unprinted=LONG_TEXT)


def _go_on(w: Writer) -> None:
    if w.chance(.3):
        w.write(HEAP)
    else:
        body(w)


def single_bytes(w: Writer) -> None:
    readers = ["getc", "fgetc"][:1 + w.chance(.25)]
    _stream(w, "in", _put_bytes(len(readers)),
            *(Input(f"{reader}()", BYTE_OR_EOF) for reader in readers))
    with entry(w, []):
        for reader in readers:
            _get_byte(w, reader)
        _go_on(w)


def header_bytes(w: Writer) -> None:
    """A short read only returns, so it is not run."""
    reader, stream, call = _bulk_reader(w)
    size = 1 + w.chance(.4)
    inputs = [Input(f"header[{index}]", BYTE) for index in range(size)]
    _stream(w, stream, _put_bytes(size) + f"cutStream({{{size}}});", *inputs,
            Input(f"{reader}()", range(size, size + 1), range(-1, size + 1),
                  unprinted=size))
    with entry(w, []):
        w.line(f"unsigned char header[{size}];")
        w.leave_if(f"{call.format('header', 'sizeof header')} != {size}")
        w.scope.variables += map(value_of, inputs)
        _go_on(w)


def scanned_number(w: Writer) -> None:
    type, format = w.random.choice(
        [("unsigned char", "%hhu"), ("signed char", "%hhd"), ("int", "%d")])
    number = (Input("number", range(-1, 502), range(-1 << 31, 1 << 31))
              if type == "int" else Input("number", TYPES[type]))
    _stream(w, "", "if ({1} == 1) putNumber({0});", number,
            Input("scanf()", range(2), range(-1, 2), unprinted=1))
    with entry(w, []):
        w.line(f"{type} number;")
        w.leave_if(f'scanf("{format}", &number) != 1')
        if type == "int":
            w.leave_if("number < 0 || number > 500")
        w.scope.variables.append(value_of(number))
        _go_on(w)


def counted_payload(w: Writer) -> None:
    """The stream says how many bytes follow."""
    size = w.random.randint(4, 24)
    _stream(w, "in", "putByte({0}); putZeros({1});",
            Input("getc()", BYTE_OR_EOF), _delivered("fread"))
    with entry(w, []):
        length = _get_byte(w, "getc")
        w.line(f"unsigned char payload[{size}];")
        w.leave_if(f"{length} > {size + w.slip()}")
        w.look_at(f"fread(payload, 1, {length}, in)")


def terminated_read(w: Writer) -> None:
    """The request, or the terminator after it, may not fit."""
    reader, stream, call = _bulk_reader(w)
    size = w.random.randint(4, 24)
    _stream(w, stream, "putZeros({0});", _delivered(reader))
    with entry(w, []):
        text = text_buffer(w, size)
        asked = size + (w.random.choice([0, 0, 4]) if w.slip() else -1)
        got = w.let(Value(call.format(text, asked), 0, asked))
        w.leave_if(f"{got} < 0")
        w.line(f"{text}[{got}] = 0;")


def text_line(w: Writer) -> None:
    """A length of -1 stands for an empty stream."""
    is_word, size = w.chance(.35), w.random.randint(18, 32)
    _stream(w, "" if is_word else "in", "putWord({0});",
            Input("strlen(line)", range(-1, LONG_TEXT), range(LONGEST + 1)))
    with entry(w, []):
        w.line(f"char line[{size}];")
        room = size + (w.chance(.4) and w.slip())
        w.leave_if(f'scanf("%{room - 1}s", line) != 1' if is_word
                   else f"!fgets(line, {room}, in)")
        use_text(w, "line")
        w.let(Value("strlen(line)", 0, size - 1))


READING_FUNCTIONS: Weights = {
    single_bytes: 4, header_bytes: 3, scanned_number: 3, counted_payload: 2,
    terminated_read: 2, text_line: 4,
}
