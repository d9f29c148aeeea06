"""One call of a library function on seeded arguments, as C source."""

import random
from dataclasses import dataclass, field
from typing import Optional


@dataclass(frozen=True)
class Argument:
    """A C expression, and the type of the parameter that takes it."""

    type: str
    text: str


def integer(value: int, type: str = "int") -> Argument:
    return Argument(type, f"({type}){value % 2**64}ULL")


def size(value: int) -> Argument:
    return integer(value, "size_t")


def pointer(text: str) -> Argument:
    return Argument("void *", f"(void *){text}")


def literal(text: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in text) + '"'


def constant(text: str) -> Argument:
    return pointer(literal(text.encode()))


NULL = pointer("0")
# Stands between the named arguments and the others.
VARIADIC = Argument("...", "")


@dataclass
class Trial:
    """Collects what a call needs, and what is looked at after it."""

    symbol: str
    random: random.Random
    result: str = "void"
    arguments: list[Argument] = field(default_factory=list)
    # Statements before the call.
    setup: list[str] = field(default_factory=list)
    # What each array holds before the call. No array has a byte to spare.
    arrays: list[bytes] = field(default_factory=list)
    # Integer expressions over the result `r`. The C standard leaves the values
    # of the loose ones open.
    watched: list[str] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)
    # Whether the arguments alone settle all that is watched.
    is_settled: bool = False
    # Whether other data from outside would overrun an array.
    may_overrun: bool = False

    def count(self, most: int = 6) -> int:
        return self.random.randint(0, most)

    def number(self, bits: int = 32) -> int:
        """Small, large or next to a power of ten; never the most negative."""
        most = (1 << (bits - 1)) - 1
        return self.random.choice([-1, 1]) * self.random.choice(
            [0, 1, 9, 10, 99, 100, most, self.random.randint(0, most)]
        )

    def character(self) -> Argument:
        return integer(self.random.choice([0, -23, 233, 256 + 97, *b"abA "]))

    def word(self, alphabet: bytes = b"aabA \xe9") -> bytes:
        return bytes(self.random.choices(alphabet, k=self.count()))

    def array(self, contents: bytes) -> Argument:
        self.arrays.append(contents)
        return pointer(f"a{len(self.arrays) - 1}")

    def block(self, length: int) -> Argument:
        return self.array(bytes(self.random.choices(b"\0aab\xe9", k=length)))

    def space(self, length: int) -> Argument:
        return self.array(b"#" * length)

    def text(self, word: Optional[bytes] = None, room: int = 0) -> Argument:
        word = self.word() if word is None else word
        return self.array(word + b"\0" + b"#" * room)

    def prefix(self, limit: int) -> Argument:
        """A text that lacks its zero if the limit comes first."""
        return self.array((self.word() + b"\0")[:limit])

    def variable(self, type: str, value: str = "7") -> str:
        name = f"v{len(self.setup)}"
        self.setup.append(f"{type} {name} = {value};")
        return name

    def output(self, type: str) -> Argument:
        name = self.variable(type)
        self.watched.append(name)
        return pointer(f"&{name}")

    def record(self, type: str, *fields: str) -> Argument:
        name = self.variable(type, "{0}")
        self.watched += [f"{name}.{member}" for member in fields]
        return pointer(f"&{name}")

    def watch_pointer(self, name: str, start: str) -> None:
        self.watched.append(f"{name} ? (char *){name} - (char *){start} : -1")

    def watch_bytes(self, name: str, length: int) -> None:
        self.watched += [
            f"{name} ? ((char *){name})[{i}] : 0" for i in range(length)
        ]

    def _ask(self, type: str, helper: str, data: bytes) -> Argument:
        call = f"{helper}({literal(data)}, {len(data)})"
        return Argument(type, self.variable(type, call))

    def data(self) -> bytes:
        return self.word(b"\0\0ab1 \n\xff")

    def descriptor(self, data: Optional[bytes] = None) -> Argument:
        """Of a file with this data, or now and then of nothing."""
        if data is None and self.count() == 0:
            return integer(-1)
        return self._ask(
            "int", "file_with", self.data() if data is None else data
        )

    def socket(self) -> Argument:
        return self._ask("int", "socket_with", self.data())

    def stream(self, data: Optional[bytes] = None) -> Argument:
        helper = "failing_stream" if data is None and self.count() == 0 else ""
        return self._ask(
            "void *",
            helper or "stream_with",
            self.data() if data is None else data,
        )

    def standard_input(self, data: bytes) -> None:
        self._ask("int", "input_with", data)

    def path(self) -> Argument:
        """What the harness makes for each trial, or a name that is free."""
        return self.text(self.random.choice([b"file", b"folder", b"absent"]))

    def _prototype(self) -> str:
        types = [argument.type for argument in self.arguments]
        if VARIADIC in self.arguments:
            types = types[: self.arguments.index(VARIADIC) + 1]
        return ", ".join(types) or "void"

    def declaration(self) -> str:
        """Names the symbol itself, which a header might replace by another."""
        return (
            f"LIBRARY {self.result} real_{self.symbol}({self._prototype()})"
            f' __asm__("{self.symbol}");'
        )

    def call(self) -> str:
        given = ", ".join(a.text for a in self.arguments if a != VARIADIC)
        keep = "" if self.result == "void" else f"{self.result} r = "
        call = f"{keep}real_{self.symbol}({given});"
        return " ".join([*self.setup, "errno = 0;", call])

    def observations(self) -> tuple[list[str], list[str]]:
        """What is watched, with each array; and what is loose."""
        watched = list(self.watched)
        for index, contents in enumerate(self.arrays):
            watched += [f"a{index}[{i}]" for i in range(len(contents))]
            watched.append(f"strnlen(a{index}, {len(contents)})")
        return watched, ["errno", *self.loose]
