"""Generated source text, and the files that are made of it.

A line holds one statement or opens one block, so that a line and a check name
a site, and indentation tells where a block ends.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import accumulate, product
from math import prod

HEADERS = {
    ".c": ["assert.h", "stdbool.h", "stdio.h", "stdlib.h", "string.h",
           "unistd.h"],
    ".cpp": ["algorithm", "array", "cassert", "cstdio", "cstdlib", "cstring",
             "unistd.h"],
}
CONTAINER_HEADERS = ["deque", "list", "map", "memory", "numeric", "optional",
                     "span", "string", "string_view", "unordered_map",
                     "variant", "vector"]


@dataclass(frozen=True)
class Line:
    text: str
    # The native build records that it got here. Preconditions are not traced,
    # so when one fails the last traced line is the call that broke it.
    traced: bool = False
    # A condition that was written to contradict an earlier one.
    dead: bool = False
    # What the native build has instead of the text.
    native: str | None = None

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


@dataclass(frozen=True)
class Definition:
    lines: list[Line]
    # Given if the definition can move to another file, and leave this behind.
    declaration: str = ""


@dataclass(frozen=True)
class Input:
    """A number that a run depends on, under the name that refute prints."""

    name: str
    # These are all run. Any other value acts as one of them does.
    values: range
    # What a witness may choose from, if that is more.
    possible: range | None = None
    # Its value in a witness that does not mention it.
    unprinted: int = 0
    # If it is the length of a buffer: the bytes in each element.
    unit: int = 0

    def allows(self, value: int) -> bool:
        return value in (self.possible or self.values)


@dataclass(frozen=True)
class Argument:
    """Something that an entry function is given. `stdin` has no name."""

    name: str
    declaration: str
    # Statements that make it in the native run. `{0}` is its first input.
    setup: str
    inputs: list[Input] = field(default_factory=list)


@dataclass(frozen=True)
class Build:
    """How a file is compiled and checked."""

    suffix: str
    release: bool = False
    state: bool = False
    # What the native build runs under: `address` or `memory`.
    sanitizer: str = "address"
    # If the code uses containers: `libstdc++` or `libc++`.
    library: str = ""

    @property
    def headers(self) -> list[str]:
        return HEADERS[self.suffix] + CONTAINER_HEADERS * bool(self.library)

    @property
    def flags(self) -> list[str]:
        return (["-DNDEBUG"] * self.release
                + ["-std=c++20", f"-stdlib={self.library}"]
                * bool(self.library))

    @property
    def options(self) -> list[str]:
        return ["level=state"] * self.state


@dataclass(frozen=True)
class Case:
    """An entry function, which comes last, and what only it uses."""

    name: str
    kind: str
    build: Build
    arguments: list[Argument]
    definitions: list[Definition]

    @property
    def lines(self) -> list[Line]:
        return [line for each in self.definitions for line in each.lines]

    @property
    def inputs(self) -> list[Input]:
        return [each for given in self.arguments for each in given.inputs]

    @property
    def run_count(self) -> int:
        return prod(len(each.values) for each in self.inputs)

    def describe(self, run: int) -> str:
        """The inputs of a run, which the harness has counted from 0."""
        words = []
        for each in self.inputs:
            run, index = divmod(run, len(each.values))
            words.append(f"{each.name} = {each.values[index]}")
        return ", ".join(words)

    def boundary_inputs(self) -> Iterator[tuple[int, ...]]:
        """Every combination of 0, 1, -1 and the ends of the ranges."""
        return product(*(
            [value for value in {0, 1, -1, each.values[0], each.values[-1]}
             if value in each.values]
            for each in self.inputs
        ))


class Listing:
    """Lines by their numbers."""

    def __init__(self, lines: Iterable[Line], first: int) -> None:
        self.lines = dict(enumerate(lines, first))

    def block(self, line: int) -> range:
        """The lines from one that opens a block up to the closing one."""
        end = line + 1
        while (end in self.lines
               and self.lines[end].indent > self.lines[line].indent):
            end += 1
        return range(line, end)

    def arms(self, line: int) -> list[range]:
        """The lines of each arm of a condition."""
        block = self.block(line)
        if len(block) == 1:
            return []
        if self.lines[block.stop].text.strip() == "} else {":
            return [block[1:], self.block(block.stop)[1:]]
        return [block[1:]]

    def is_dead(self, line: int, message: str, reached: Set[int]) -> bool:
        """The message quotes an `if` as written when it means the first arm.
        """
        arms = self.arms(line)
        quoted = message.split("'")[1]
        if self.lines[line].text.strip() == f"if ({quoted}) {{":
            arms = arms[:1]
        return any(map(reached.isdisjoint, arms))

    def native_text(self) -> str:
        """What follows the head in the native build."""
        return "".join(
            f"TRACE({number}); " * line.traced
            + (line.text if line.native is None else line.native) + "\n"
            for number, line in self.lines.items()
        )


class Batch(Listing):
    """Cases of one build in one file. Lines are numbered from 1."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases
        self.build = cases[0].build
        first = len(self.build.headers) + 1
        super().__init__((line for case in cases for line in case.lines),
                         first)
        self._starts = list(accumulate(
            (len(case.lines) for case in cases), initial=first))

    def case_at(self, line: int) -> int:
        return bisect_right(self._starts, line) - 1

    def extent(self, case: int) -> range:
        return range(self._starts[case], self._starts[case + 1])

    def calls(self, line: int, function: str) -> bool:
        return bool(re.search(rf"\b{re.escape(function)}\(",
                              self.lines[line].text))

    def callers(self, line: int) -> set[int]:
        """The calls that lead, at any depth, to the function with this line.
        """
        extent = self.extent(self.case_at(line))
        head = max(number for number in extent
                   if number <= line and not self.lines[number].indent)
        later = extent[self.block(head).stop - extent.start:]
        names = re.findall(r"(\w+)\(", self.lines[head].text)[:1]
        pointers = [pointer for name in names for number in later
                    for pointer in re.findall(rf"\(\*(\w+)\).* = {name};",
                                              self.lines[number].text)]
        direct = {number for number in later for name in names + pointers
                  if self.calls(number, name)}
        return direct.union(*map(self.callers, direct))

    def head(self) -> str:
        return "".join(f"#include <{name}>\n" for name in self.build.headers)

    def _join(self, lines: Iterator[str]) -> str:
        return self.head() + "\n".join(lines) + "\n"

    def _definitions(self) -> Iterator[Definition]:
        return (each for case in self.cases for each in case.definitions)

    def text(self) -> str:
        return self._join(line.text for line in self.lines.values())

    def excerpt(self, case: int, comments: Mapping[int, str]) -> str:
        """One case as a file of its own."""
        needs = " ".join([*self.build.flags, *self.build.options])
        return self._join(
            self.lines[number].text
            + (f" // {comments[number]}" if number in comments else "")
            for number in self.extent(case)
        ) + (f"// Checked with {needs}\n" if needs else "")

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
