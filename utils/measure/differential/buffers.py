"""Entry functions that are given a buffer, whose contents decide nothing.

Each says how long the buffer is: by `[static N]`, or by testing its accesses
against the parameter `n`. None reads before the buffer's start, since that
need not be the start of an object.
"""

from measure.differential.blocks import element_type
from measure.differential.entry import TYPES, entry, few_scalars, scalar
from measure.differential.expressions import masked
from measure.differential.program import Argument, Input
from measure.differential.sites import position
from measure.differential.writer import Weights, Writer

BYTES = {"unsigned char": 1, "short": 2, "int": 4}


def _word_reader(w: Writer, type: str) -> str:
    """Defines a helper that reads two elements without a test."""
    helper = w.global_name("pair")
    with w.function(f"int {helper}(const {type} *from)", []):
        w.line("return (from[0] & 255) << 8 | (from[1] & 255);")
    return helper


def _touch(w: Writer, index: str) -> None:
    if w.chance(.5):
        w.line(f"p[{index}] = {masked(w.draw.value(), 127).bare};")
    else:
        w.look_at(f"p[{index}]")


def declared_size(w: Writer) -> None:
    if w.is_cxx:
        return with_length(w)
    type, size = element_type(w), w.random.randint(3, 12)
    w.arguments.append(Argument(
        "p", f"{type} p[static {size}]",
        f"{type} *p = ({type} *)calloc({size}, sizeof *p);"))
    with entry(w, few_scalars(w)):
        if w.chance(.3):
            w.statement()
        form = w.random.randrange(4)
        with position(w, size - (form == 0), may_be_negative=False) as index:
            if form == 0:
                w.look_at(f"{_word_reader(w, type)}(p + {index})")
            elif form == 1:
                w.line(f"memset(p, 0, ({index} + 1) * sizeof *p);")
            else:
                _touch(w, index.bare)


def _walk(w: Writer, type: str) -> None:
    slip = w.slip()
    head, term = w.random.choice([
        (f"int i = 0; i {'<=' if slip else '<'} n; i++", "p[i]"),
        (f"int i = 0; i{'' if slip else ' + 1'} < n; i += 2",
         "p[i] ^ p[i + 1]"),
        (f"const {type} *q = p; q {'<=' if slip else '<'} p + n; q++", "*q"),
    ])
    w.line("unsigned sum = 0;")
    with w.loop(f"for ({head})"):
        w.line(f"sum += {term};")


def _index(w: Writer, type: str) -> None:
    at = w.let(masked(w.draw.wide(), 63), "const int")
    with w.block(f"if ({at} {'<=' if w.slip() else '<'} n)"):
        _touch(w, at.text)


def _field(w: Writer, type: str) -> None:
    at = w.let(masked(w.draw.wide(), 63), "const int")
    w.leave_if(f"{at} >= n" if w.slip() else f"{at} + 2 > n")
    if w.chance(.6):
        w.look_at(f"{_word_reader(w, type)}(p + {at})")
    else:
        w.line(f"{type} field[2];")
        w.line(f"memcpy(field, p + {at}, sizeof field);")


def with_length(w: Writer) -> None:
    type = element_type(w)
    length = w.random.choice(["unsigned char", "unsigned short"])
    # No index is above 65, so longer buffers act as these do.
    n = Input("n", range(68), TYPES[length], unit=BYTES[type])
    w.arguments += [
        Argument("p", f"{type} *p",
                 f"{type} *p = ({type} *)calloc({{0}}, sizeof *p); "
                 f"{length} n = {{0}};", [n]),
        Argument("n", f"{length} n", ""),
    ]
    with entry(w, [scalar(w, "a", "unsigned char")]):
        if w.chance(.3):
            w.statement()
        w.random.choice([_walk, _index, _field])(w, type)


def local_buffer(w: Writer) -> None:
    """The helper tests nothing, so its caller has to give it enough."""
    helper, type = w.global_name("clear"), element_type(w)
    size = w.random.randint(3, 12)
    with w.function(f"void {helper}({type} *to, int count)", []):
        with w.loop("for (int i = 0; i < count; i++)"):
            w.line("to[i] = 0;")
    with entry(w, few_scalars(w)):
        w.line(f"{type} buffer[{size}] = {{1}};")
        if w.chance(.5):
            with position(w, size + 1, may_be_negative=False) as count:
                w.line(f"{helper}(buffer, {count.bare});")
        else:
            with position(w, size - 2, may_be_negative=False) as at:
                w.line(f"{helper}(buffer + {at}, 3);")


BUFFER_FUNCTIONS: Weights = {declared_size: 3, with_length: 5, local_buffer: 2}
