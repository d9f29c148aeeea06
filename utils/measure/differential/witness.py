"""Turns what a warning prints into runs, and adds nothing to it."""

import re
from collections.abc import Iterator

from measure.differential.native import Probe
from measure.differential.program import Batch
from measure.product import Finding

FAILING_CALL = re.compile(r"failing call: (\w+)\((.*)\)")
NUMBER = r"(-?\d+|true|false|EOF|NULL|nullptr)\b"
WORDS = {"true": "1", "false": "0", "EOF": "-1", "NULL": "0", "nullptr": "0"}
ALLOCATORS = ["malloc()", "calloc()", "realloc()", "strdup()"]
MAX_ALLOCATIONS = 16
# `a = 1`, `r->d[0] = 176`, `strlen(line) = 8`, `getc() = 5`
EQUATION = re.compile(rf"((?:\w+\(\w*\)|[\w.\[\]]|->)+) = {NUMBER}")
RESULT = re.compile(rf"'(\w+)' returns {NUMBER}")
# `r = {.kind = 0, .rate = 7}`
STRUCT = re.compile(r"(\w+) = \{(.*?)\}")


def _values(text: str) -> Iterator[tuple[str, int]]:
    """What `'getc' returns 5` gives a value is named `getc()`."""
    text = STRUCT.sub(
        lambda match: re.sub(r"(?:^| )\.", f" {match[1]}.", match[2]), text)
    text = RESULT.sub(r"\1() = \2", text)
    for name, value in EQUATION.findall(text):
        yield name, int(WORDS.get(value, value))


def starts_elsewhere(batch: Batch, finding: Finding) -> bool:
    """Whether the failing call is of a virtual function, say, and not of the
    entry function, which is all that the harness can call."""
    name = batch.cases[batch.case_at(finding.place.line)].name
    return any(note.startswith("failing call: ")
               and not note.startswith(f"failing call: {name}(")
               for note in finding.notes)


def witness_runs(batch: Batch, finding: Finding) -> list[Probe]:
    """None unless it names a call of the site's entry function, and gives each
    input at most one value, which that input can have. Several only if an
    allocation fails: one for each that it may mean."""
    index = batch.case_at(finding.place.line)
    case = batch.cases[index]
    texts = [call[2] for note in finding.notes
             if (call := FAILING_CALL.fullmatch(note))
             and call[1] == case.name]
    if not texts:
        return []
    texts.append(finding.message.partition(" when ")[2])
    texts += [note for note in finding.notes if note.startswith("assuming ")]
    printed = {pair for text in texts for pair in _values(text)}
    inputs = []
    for each in case.inputs:
        values = [value for name, value in printed if name == each.name]
        if len(values) > 1 or not all(map(each.allows, values)):
            return []
        inputs.append(values[0] if values else each.unprinted)
    is_refused = any((name, 0) in printed for name in ALLOCATORS)
    return [Probe(index, tuple(inputs), refused) for refused in
            (range(1, MAX_ALLOCATIONS + 1) if is_refused else [0])]
