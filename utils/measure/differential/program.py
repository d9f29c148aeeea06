"""Generated source text, and the files that are made of it.

A line holds one statement or opens one block, so that a line and a check name
a site, and indentation tells where a block ends.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from math import prod

HEADERS = {
    ".c": ["assert.h", "stdbool.h", "stdlib.h", "string.h"],
    ".cpp": ["algorithm", "array", "cassert", "cstdlib", "cstring"],
}


@dataclass(frozen=True)
class Line:
    text: str
    # The native build records that it got here. Preconditions are not traced,
    # so when one fails the last traced line is the call that broke it.
    traced: bool = False
    # A condition that was written to contradict an earlier one.
    dead: bool = False

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


@dataclass(frozen=True)
class Definition:
    lines: list[Line]
    # Given if the definition can move to another file, and leave this behind.
    declaration: str = ""


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    values: range


@dataclass(frozen=True)
class Case:
    """An entry function, which comes last, and what only it uses."""

    name: str
    suffix: str
    parameters: list[Parameter]
    definitions: list[Definition]

    @property
    def lines(self) -> list[Line]:
        return [line for each in self.definitions for line in each.lines]

    @property
    def input_count(self) -> int:
        return prod(len(each.values) for each in self.parameters)

    def encode(self, arguments: Sequence[int]) -> int:
        """The number of an input. Raises ValueError if there is none such."""
        number = 0
        pairs = list(zip(self.parameters, arguments, strict=True))
        for parameter, value in reversed(pairs):
            number *= len(parameter.values)
            number += parameter.values.index(value)
        return number

    def describe(self, number: int) -> str:
        words = []
        for parameter in self.parameters:
            number, index = divmod(number, len(parameter.values))
            words.append(f"{parameter.name} = {parameter.values[index]}")
        return ", ".join(words)

    def boundary_inputs(self) -> list[int]:
        """Every combination of 0, 1, -1 and the ends of the types."""
        choices = [
            [value for value in {0, 1, -1, each.values[0], each.values[-1]}
             if value in each.values]
            for each in self.parameters
        ]
        return [self.encode(arguments) for arguments in product(*choices)]


class Batch:
    """Cases of one language in one file. Lines are numbered from 1."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases
        self.suffix = cases[0].suffix
        self._head = [f"#include <{name}>" for name in HEADERS[self.suffix]]
        self.lines = dict(enumerate(
            (line for case in cases for line in case.lines),
            len(self._head) + 1,
        ))
        self._starts = list(accumulate(
            (len(case.lines) for case in cases), initial=len(self._head) + 1
        ))

    def case_at(self, line: int) -> int:
        return bisect_right(self._starts, line) - 1

    def extent(self, case: int) -> range:
        return range(self._starts[case], self._starts[case + 1])

    def block(self, line: int) -> range:
        """The lines from one that opens a block up to the closing one."""
        end = line + 1
        while (end in self.lines
               and self.lines[end].indent > self.lines[line].indent):
            end += 1
        return range(line, end)

    def arms(self, line: int) -> list[int]:
        """The first line of each arm of a condition."""
        block = self.block(line)
        if len(block) == 1:
            return []
        if self.lines[block.stop].text.strip() == "} else {":
            return [line + 1, block.stop + 1]
        return [line + 1]

    def _join(self, lines: Iterator[str]) -> str:
        return "\n".join([*self._head, *lines]) + "\n"

    def _definitions(self) -> Iterator[Definition]:
        return (each for case in self.cases for each in case.definitions)

    def text(self) -> str:
        return self._join(line.text for line in self.lines.values())

    def traced_text(self) -> str:
        return self._join(
            f"TRACE({number}); {line.text}" if line.traced else line.text
            for number, line in self.lines.items()
        )

    def excerpt(self, case: int, comments: Mapping[int, str]) -> str:
        """One case as a file of its own."""
        return self._join(
            self.lines[number].text
            + (f" // {comments[number]}" if number in comments else "")
            for number in self.extent(case)
        )

    def part(self, index: int, parts: int) -> str:
        """One of several files among which the definitions are dealt.

        Every line keeps its number, so findings can be compared.
        """
        def lines() -> Iterator[str]:
            for turn, definition in enumerate(self._definitions()):
                texts = [line.text for line in definition.lines]
                if not definition.declaration:
                    yield from texts
                elif turn % parts == index:
                    yield texts[0].removeprefix("static ")
                    yield from texts[1:]
                else:
                    yield definition.declaration
                    yield from [""] * (len(texts) - 1)
        return self._join(lines())
