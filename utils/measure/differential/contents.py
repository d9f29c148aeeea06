"""Entry functions whose failures depend on what their arguments point to."""

from measure.differential.entry import TYPES, body, entry, scalar, value_of
from measure.differential.expressions import Value
from measure.differential.program import Argument, Input
from measure.differential.sites import divide
from measure.differential.writer import Weights, Writer

BYTE = TYPES["unsigned char"]


def _bytes(w: Writer, size: int, all_equal: bool = False) -> list[Input]:
    """Adds the parameter `d`. If the code reads only one of its bytes, then
    runs in which they are all equal cover every case."""
    inputs = [Input(f"d[{index}]", range(1) if all_equal else BYTE, BYTE)
              for index in range(size)]
    every = f" + {{{size}}}" if all_equal else ""
    setup = f"unsigned char *d = (unsigned char *)malloc({size});" + "".join(
        f" d[{index}] = {{{index}}}{every};" for index in range(size))
    form = "*d" if w.is_cxx or w.chance(.5) else f"d[static {size}]"
    w.arguments.append(Argument(
        "d", f"const unsigned char {form}", setup,
        inputs + [Input("every byte", BYTE)] * all_equal))
    return inputs


def header(w: Writer) -> None:
    with entry(w, list(map(value_of, _bytes(w, 2)))):
        body(w)


def one_byte_twice(w: Writer) -> None:
    """The two indices are equal, but not the same expression."""
    _bytes(w, 4, all_equal=True)
    a, b = (scalar(w, name, "unsigned char", bits=2) for name in "ab")
    with entry(w, [a, b]):
        w.line(f"int i = {a.bare};")
        same = w.random.choice([b.bare, "a % 4", "3 - (~a & 3)", "i * 5 % 4",
                                f"(i * 8 + {b}) / 8"])
        w.line(f"int j = {same};")
        if same == b.bare:
            w.leave_if("i != j")
        w.scope.variables += [Value("d[i]", 0, 255), Value("d[j]", 0, 255)]
        k, slip = w.random.randrange(16, 240), w.slip()
        test, divisor = w.random.choice([
            (f"d[i] {'>=' if slip else '>'} {k}", f"(d[j] - {k})"),
            (f"d[i] >> 4 == {k >> 4}", f"(d[j] & {15 if slip else 240})"),
        ])
        with w.block(f"if ({test})"):
            divide(w, divisor)
        if w.chance(.4):
            w.site()


def fields(w: Writer) -> None:
    """A struct by value, behind a pointer, or behind two."""
    type = f"struct {w.global_name('Format')}"
    w.define(f"{type} {{ unsigned char kind; int spare; signed char rate; }};")
    setup = (f"{type} *made = ({type} *)calloc(1, sizeof *made); "
             "made->kind = {0}; made->rate = {1}; ")
    form = w.random.randrange(3)
    if form == 0:
        declaration, path = f"{type} r", "r."
        setup += f"{type} r = *made;"
    elif form == 1:
        declaration, path = f"const {type} *r", "r->"
        setup += f"{type} *r = made;"
    else:
        outer = f"struct {w.global_name('Track')}"
        w.define(f"{outer} {{ int id; {type} *format; }};")
        declaration, path = f"const {outer} *r", "r->format->"
        setup += f"{outer} track = {{{{0, made}}}}, *r = &track;"
    inputs = [Input(f"{path}kind", BYTE),
              Input(f"{path}rate", TYPES["signed char"])]
    w.arguments.append(Argument("r", declaration, setup, inputs))
    with entry(w, list(map(value_of, inputs))):
        body(w)


CONTENT_FUNCTIONS: Weights = {header: 1, one_byte_twice: 1}
STATE_FUNCTIONS: Weights = {**CONTENT_FUNCTIONS, fields: 2}
