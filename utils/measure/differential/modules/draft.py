"""A module as a shape writes it, before it is laid out in C or in C++.

In a body, `$name` is a variable of the module and `@name(` calls one of its
functions. Indentation stands for braces, and a line may hold several
statements. `REQUIRE(...)` is a check that only the native build has, for an
overrun that stays inside an object, where no sanitizer sees it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from measure.differential.modules.module import Operation, Parameter

T = TypeVar("T")

RANGES = {
    "bool": range(2),
    "char": range(-128, 128),
    "int8_t": range(-128, 128),
    "uint8_t": range(256),
    "int16_t": range(-2**15, 2**15),
    "uint16_t": range(2**16),
    "int": range(-2**31, 2**31),
    "unsigned": range(2**32),
    "uint32_t": range(2**32),
    # Passed as `long long`, so the largest values are written as negative.
    "size_t": range(-2**63, 2**63),
}
UNSIGNED = ["uint8_t", "uint8_t", "uint16_t", "unsigned", "size_t"]
SIGNED = ["int", "int", "int8_t", "int16_t"]
EDGES = [-1, 127, 128, 255, 256, 65535, 65536]


def number(kind: str, name: str, limit: int) -> Parameter:
    """Takes each value up to a little past the limit, and some extremes."""
    allowed = RANGES[kind]
    values = {*range(-2, limit + 3), *EDGES, allowed[0], allowed[-1]}
    return among(kind, name, sorted(values))


def among(kind: str, name: str, values: Iterable[int]) -> Parameter:
    return Parameter(f"{kind} {name}",
                     [each for each in values if each in RANGES[kind]])


def payload(kind: str, name: str) -> Parameter:
    """A value that is only stored or computed with, so one stands for all."""
    return Parameter(f"{kind} {name}", [1])


def buffer(declaration: str) -> Parameter:
    """Memory of the caller's that is long enough for any use."""
    return Parameter(declaration, [1], "Spare({})", is_pointer=True)


@dataclass
class Variable:
    kind: str
    name: str
    # Nothing if it is left unset, or zero as a static is.
    initial: str
    # Such as `[SIZE]`, or ` : 1` for a field of a struct.
    suffix: str = ""
    # Whether its value can bear on a failure.
    matters: bool = True
    is_block: bool = False
    # `static` or `private` unless an opening changes it.
    access: str = "private"
    # Whether it shares a union with its bytes, which are `$name_bytes`.
    in_union: bool = False


@dataclass
class Function:
    result: str
    name: str
    parameters: Sequence[Parameter]
    body: str
    # `public`, `helper`, `constructor`, or `friend`, which is given the object
    # as `self`. A `foreign` member is declared here and defined elsewhere.
    kind: str = "public"
    is_const: bool = False


@dataclass
class Guard:
    """The variable that the module's safety rests on."""

    variable: Variable
    # A condition on `{0}` that makes it a proper value.
    test: str
    # A proper value, and the one around which the test changes.
    proper: str
    limit: int


@dataclass
class Draft:
    random: Random
    is_class: bool
    # Which of the wrong choices that `pick` is offered it takes, if any.
    fault: int = -1
    # How many it has been offered.
    offered: int = 0
    # Whether the choice that it took leaves a test out.
    lacks_test: bool = False
    constants: dict[str, int] = field(default_factory=dict)
    # Lines at the head of the file, such as tables and declarations.
    preamble: list[str] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    guard: Guard | None = None
    # Lines of a class, such as a friend's declaration.
    members: list[str] = field(default_factory=list)
    # What refute is not shown. In these, `%name` is the class or the prefix of
    # the module's functions, and `$name` a variable of the object under test.
    elsewhere: list[str] = field(default_factory=list)
    unseen: list[Operation] = field(default_factory=list)

    def any(self, *choices: T) -> T:
        return self.random.choice(choices)

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def pick(self, right: T, *wrong: T) -> T:
        """A place where a programmer can slip."""
        index = self.fault - self.offered
        self.offered += len(wrong)
        return wrong[index] if 0 <= index < len(wrong) else right

    def pick_test(self, right: str, *wrong: str, untested: str = "") -> str:
        """The same, where one slip is to have no test at all."""
        choice = self.pick(right, *wrong, untested)
        self.lacks_test |= choice == untested
        return choice

    def constant(self, name: str, *values: int) -> int:
        self.constants[name] = self.any(*values)
        return self.constants[name]

    def variable(self, kind: str, name: str, initial: str = "0") -> Variable:
        self.variables.append(Variable(kind, name, initial))
        return self.variables[-1]

    def flag(self, name: str, initial: str = "false") -> None:
        self.variable("bool", name, initial).suffix = self.any("", "", " : 1")

    def data(self, kind: str, name: str, suffix: str = "") -> None:
        """A variable that no failure depends on."""
        initial = self.any("", "{0}") if suffix else "0"
        self.variables.append(Variable(kind, name, initial, suffix, False))

    def guards(self, variable: Variable, test: str, proper: str,
               limit: int) -> None:
        self.guard = Guard(variable, test, proper, limit)

    def guards_index(self, variable: Variable, test: str, limit: int) -> None:
        sign = "{0} >= 0 && " * (variable.kind in SIGNED)
        self.guards(variable, sign + "{0} " + test, "0", limit)

    def function(self, result: str, name: str, parameters: Sequence[Parameter],
                 body: str, kind: str = "public") -> None:
        self.functions.append(Function(result, name, parameters, body, kind))

    def query(self, result: str, name: str, parameters: Sequence[Parameter],
              body: str, kind: str = "public") -> None:
        """A function that changes nothing."""
        self.function(result, name, parameters, body, kind)
        self.functions[-1].is_const = True

    def setup(self, parameters: Sequence[Parameter], body: str) -> None:
        """A constructor, or in C a function that may be called at any time."""
        self.function("void", "init", parameters, body,
                      "constructor" if self.is_class else "public")

    def hook(self, name: str) -> str:
        """Declares a function of the application, which may call the module
        again, and returns a call of it."""
        if (declaration := f"void {name}(void);") not in self.preamble:
            self.preamble.append(declaration)
            self.elsewhere.append(f"void {name}(void) {{ callBack(); }}")
        return f"{name}();"
