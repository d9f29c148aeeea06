"""The state of a case while it is being written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random

from measure.differential.expressions import Expressions, Value
from measure.differential.program import Argument, Definition, Line

# Writes some statements.
Shape = Callable[["Writer"], None]
# How often each shape is chosen.
Weights = Mapping[Shape, int]

MAX_DEPTH = 3


@dataclass
class Scope:
    """What the next statement sees, and where it goes."""

    lines: list[Line] = field(default_factory=list)
    indent: int = 0
    variables: list[Value] = field(default_factory=list)
    # The variables of type `int` that may be assigned to.
    assignable: list[Value] = field(default_factory=list)


class Writer:
    def __init__(self, number: int, is_cxx: bool, sites: Weights,
                 others: Weights) -> None:
        self.entry_name = f"f{number}"
        self.is_cxx = is_cxx
        # Those of the entry function.
        self.arguments: list[Argument] = []
        self.random = Random(number)
        self.definitions: list[Definition] = []
        self.scope = Scope()
        # Loops don't nest, which keeps the native run short.
        self.in_loop = False
        self._number = number
        self._sites = sites
        self._shapes = {**sites, **others}
        self._careless = self.chance(.7)
        self._names = 0
        self._depth = 0
        self._open_definitions = 0

    @property
    def draw(self) -> Expressions:
        return Expressions(self.random, self.scope.variables)

    @property
    def in_entry(self) -> bool:
        return self._open_definitions == 1

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def slip(self) -> bool:
        """Whether to write the next site with a mistake."""
        return self._careless and self.chance(.8)

    def name(self, stem: str) -> str:
        self._names += 1
        return f"{stem}{self._names}"

    def global_name(self, stem: str) -> str:
        return f"{self.name(stem)}_{self._number}"

    def line(self, text: str, traced: bool = True, dead: bool = False,
             native: str | None = None) -> None:
        self.scope.lines.append(
            Line("  " * self.scope.indent + text, traced, dead, native)
        )

    def let(self, value: Value, type: str = "int") -> Value:
        """Declares a local."""
        local = replace(value, text=self.name("v"))
        self.line(f"{type} {local} = {value.bare};")
        self.scope.variables.append(local)
        if type == "int":
            self.scope.assignable.append(local)
        return local

    def look_at(self, expression: str) -> None:
        """Reads something that no later site may depend on."""
        self.line(f"int {self.name('seen')} = {expression};")

    def leave_if(self, condition: str) -> None:
        with self.block(f"if ({condition})"):
            self.line("return -1;")

    def local(self) -> Value:
        """A variable that may be assigned to."""
        if self.scope.assignable and self.chance(.6):
            return self.random.choice(self.scope.assignable)
        return self.let(self.draw.fresh())

    @contextmanager
    def _entering(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    @contextmanager
    def block(self, head: str, *variables: Value, close: str = "}",
              traced: bool = True, dead: bool = False,
              is_frame: bool = False) -> Iterator[None]:
        """After a frame, which is the body of a function or a loop, a failure
        belongs to the line that entered it."""
        text = f"{head} {{".lstrip()
        self.line(text, traced, dead, f"{text} FRAME;" if is_frame else None)
        outer = self.scope
        with self._entering(Scope(outer.lines, outer.indent + 1,
                                  [*outer.variables, *variables],
                                  [*outer.assignable])):
            yield
        if close:
            self.line(close, traced=False)

    @contextmanager
    def loop(self, head: str, *variables: Value,
             close: str = "}") -> Iterator[None]:
        outer, self.in_loop = self.in_loop, True
        with self.block(head, *variables, close=close, is_frame=True):
            yield
        self.in_loop = outer

    @contextmanager
    def definition(self, declaration: str = "") -> Iterator[None]:
        """Writes at file scope, before the function that is under way."""
        self._open_definitions += 1
        with self._entering(Scope()):
            yield
            self.definitions.append(Definition(self.scope.lines, declaration))
        self._open_definitions -= 1

    def define(self, text: str, declaration: str = "") -> None:
        with self.definition(declaration):
            self.line(text, traced=False)

    @contextmanager
    def function(self, signature: str, parameters: Sequence[Value],
                 storage: str = "static ") -> Iterator[None]:
        with self.definition(f"{signature};"):
            with self.block(storage + signature, *parameters, traced=False,
                            is_frame=True):
                yield

    def write(self, weights: Weights) -> None:
        """Writes one of the shapes."""
        self._depth += 1
        self.random.choices(list(weights), list(weights.values()))[0](self)
        self._depth -= 1

    def site(self) -> None:
        """Writes something that a check covers."""
        self.write(self._sites)

    def statement(self) -> None:
        """Writes anything; the deeper, the likelier that nothing nests."""
        nests = self.chance(1 - self._depth / (MAX_DEPTH - 1))
        self.write(self._shapes if nests else self._sites)

    def finish(self) -> Value:
        """Returns from a function."""
        result = self.draw.value()
        self.line(f"return {result.bare};")
        return result
