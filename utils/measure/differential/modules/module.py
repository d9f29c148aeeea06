"""A generated module: its text, and what its users can do to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import groupby
from typing import NamedTuple

from measure.differential.program import Listing


@dataclass(frozen=True)
class Parameter:
    declaration: str
    # What the search tries. A witness may pass any other value too.
    values: Sequence[int]
    # Makes the native argument of a value.
    argument: str = "{}"
    is_pointer: bool = False

    @property
    def name(self) -> str:
        return self.declaration.split()[-1].lstrip("*&")


class Role(Enum):
    """The values are the names that the runtime has for them."""

    CONSTRUCTOR = "Constructor"
    SEEN = "Seen"
    # What only code outside the scanned file can do.
    UNSEEN = "Unseen"


@dataclass(frozen=True)
class Operation:
    name: str
    parameters: Sequence[Parameter]
    # The native statement, with `{}` for the list of arguments.
    call: str
    role: Role = Role.SEEN
    # Where its definition begins; 0 if the file has none.
    line: int = 0


class Call(NamedTuple):
    operation: int
    arguments: tuple[int, ...]
    times: int = 1


@dataclass(frozen=True)
class Module:
    name: str
    shape: str
    # How other code gets at its state, if the generator added a way.
    opening: str
    # Whether its slip is that a value is not tested at all.
    lacks_test: bool
    # The class, or nothing for a module in C.
    class_name: str
    listing: Listing
    # So many lines go into a header.
    header_lines: int
    # Constructors come first.
    operations: Sequence[Operation]
    # For the native build: statements that visit the state, and the code that
    # refute is not shown.
    visits: Sequence[str]
    elsewhere: Sequence[str]

    @property
    def file(self) -> str:
        return self.name + (".cpp" if self.class_name else ".c")

    def files(self, comments: Mapping[int, str]) -> dict[str, str]:
        """No two lines have the same number, even in different files."""
        lines = [line.text + (f" // {comments[number]}"
                              if number in comments else "") + "\n"
                 for number, line in self.listing.lines.items()]
        if not (cut := self.header_lines):
            return {self.file: "".join(lines)}
        return {f"{self.name}.h": "".join(lines[:cut]),
                self.file: f'#include "{self.name}.h"' + "\n" * cut
                + "".join(lines[cut:])}

    def describe(self, moves: Sequence[Sequence[Call]]) -> str:
        """A move is a call, and perhaps one that a callback makes."""
        def spell(call: Call) -> str:
            operation = self.operations[call.operation]
            given = call.arguments[:len(operation.parameters)]
            return f"{operation.name}({', '.join(map(str, given))})"

        texts = (" calling back ".join(map(spell, move)) for move in moves)
        runs = [(text, len(list(same))) for text, same in groupby(texts)]
        words = [text + f" {count} times" * (count > 1)
                 for text, count in runs]
        return "; ".join(words if len(words) <= 12 else
                         [*words[:6], f"... ({len(moves)} calls in all)",
                          *words[-3:]])
