"""Branches and loops."""

from measure.differential.expressions import Value, masked
from measure.differential.sites import declare_array, position
from measure.differential.writer import Weights, Writer


def declaration(w: Writer) -> None:
    x = w.draw.fresh()
    if w.chance(.25):
        w.let(Value(x.text, 0, 255), "unsigned char")
    else:
        w.let(x)


def _assign(w: Writer, target: Value) -> None:
    w.line(f"{target} = {masked(w.draw.fresh(), 255).bare};")


def branch(w: Writer) -> None:
    target = w.local()
    has_else = w.chance(.5)
    with w.block(f"if ({w.draw.condition()})",
                 close="" if has_else else "}"):
        w.statement()
        _assign(w, target)
    if has_else:
        with w.block("} else", traced=False):
            _assign(w, target)
            if w.chance(.4):
                w.statement()


def early_return(w: Writer) -> None:
    with w.block(f"if ({w.draw.condition()})"):
        w.finish()


def switch(w: Writer) -> None:
    target = w.local()
    labels = [f"case {k}:" for k in sorted(w.random.sample(range(8), 3))]
    with w.block(f"switch ({masked(w.draw.value(), 7).bare})"):
        for label in [*labels, "default:"]:
            with w.block(label, traced=False):
                if w.chance(.25):
                    w.statement()
                _assign(w, target)
                if w.chance(.85):
                    w.line("break;")


def jump(w: Writer) -> None:
    label = w.name("done")
    with w.block(""):
        with w.block(f"if ({w.draw.condition()})"):
            w.line(f"goto {label};")
        w.statement()
    w.line(f"{label}:;", traced=False)


def contradiction(w: Writer) -> None:
    """A dead branch, or its twin that a single value reaches."""
    x = w.let(w.draw.wide())
    k = w.draw.inside(x)
    dead = w.chance(.5)
    inner = w.random.choice([f"{x} < {k - 2}", f"{x} == {k}"] if dead else
                            [f"{x} < {k + 2}", f"{x} == {k + 1}"])
    with w.block(f"if ({x} > {k})"):
        with w.block(f"if ({inner})", dead=dead):
            w.finish()


def counted_loop(w: Writer) -> None:
    if w.in_loop:
        return declaration(w)
    most = w.random.choices([3, 7, 15, 127], [4, 4, 2, 1])[0]
    count = str(most) if w.chance(.4) else masked(w.draw.value(), most).text
    total = w.let(Value("0", 0, most * 7))
    i = Value(w.name("i"), 0, most - 1)
    head = w.random.choice([
        f"for (int {i} = 0; {i} < {count}; {i}++)",
        f"for (int {i} = 0; {i} < {count}; {i} += 2)",
        f"for (int {i} = {count}; {i} > 0; {i}--)",
    ])
    # The bound may read any variable, so the body assigns to none.
    assignable, w.scope.assignable = w.scope.assignable, []
    with w.loop(head, i):
        if w.chance(.3):
            with w.block(f"if ({w.draw.condition()})"):
                w.line(w.random.choice(["break;", "continue;"]))
        if w.chance(.5):
            w.statement()
        step = w.random.choice(["3", masked(w.draw.value(), 15).bare])
        w.line(f"{total} += {step};")
    w.scope.assignable = assignable


def shrinking_loop(w: Writer) -> None:
    """Counts the digits of a number."""
    rest = w.let(masked(w.draw.wide(), 1023))
    digits = w.let(Value("0", 0, 10))
    head, close = w.random.choice(
        [(f"while ({rest} > 0)", "}"), ("do", f"}} while ({rest});")]
    )
    with w.loop(head, close=close):
        w.line(f"{rest} {w.random.choice(['>>= 1', '>>= 2', '/= 10'])};")
        w.line(f"{digits}++;")
    w.scope.variables.remove(rest)
    w.scope.assignable.remove(rest)


def fill_loop(w: Writer) -> None:
    array, _, size = declare_array(w)
    i = Value(w.name("i"), 0, size - 1)
    with position(w, size) as last:
        with w.loop(f"for (int {i} = 0; {i} <= {last}; {i}++)", i):
            w.line(f"{array}[{i}] = {masked(w.draw.value(), 127).bare};")
    w.let(Value(f"{array}[{w.random.randrange(size)}]", 0, 127))


CONTROL: Weights = {
    declaration: 5, branch: 8, early_return: 2, switch: 2, jump: 1,
    contradiction: 3, counted_loop: 6, shrinking_loop: 2, fill_loop: 2,
}
