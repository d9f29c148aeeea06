"""Turns the calls that a warning prints into a run, and adds nothing."""

import re

from measure.differential.modules.module import Call, Module, Parameter, Role
from measure.differential.witness import WORDS
from measure.product import Finding

SEQUENCE = "failing calls: "
# `s.place(0, 0)`, or `frame_add(0) 17 times`
CALL = re.compile(r"(?:\w+\.)?(\w+)\((.*)\)(?: (\d+) times)?")
# `Slider s`, or `Pager p(3)`
OBJECT = re.compile(r"(\w+) \w+(?:[({](.*)[)}])?")


def _value(text: str, parameter: Parameter) -> int:
    text = text.split(" = ")[-1]
    text = WORDS.get(text, text)
    if parameter.is_pointer:
        return int(text != "0")
    value = int(text.rstrip("uUlL"), 0)
    return value - 2**64 * (value >= 2**63)


def _call(module: Module, name: str, arguments: str, times: str) -> Call:
    index = [each.name for each in module.operations].index(name)
    operation = module.operations[index]
    if operation.role == Role.UNSEEN:
        raise ValueError(name)
    # A comma between braces is inside one argument.
    texts = re.split(r", (?![^{]*})", arguments) if arguments else []
    # A friend is given the object first.
    texts = texts["(Object, " in operation.call:]
    return Call(index, tuple(
        _value(*pair) for pair in zip(texts, operation.parameters,
                                      strict=True)), int(times or 1))


def sequence_of(finding: Finding) -> str | None:
    return next((note.removeprefix(SEQUENCE) for note in finding.notes
                 if note.startswith(SEQUENCE)), None)


def read_calls(module: Module, sequence: str) -> list[Call]:
    """None unless a user of the module can make them as they are printed."""
    steps = sequence.split("; ")
    matches = [OBJECT.fullmatch(steps.pop(0))] if module.class_name else []
    matches += map(CALL.fullmatch, steps)
    try:
        calls = [_call(module, *(*each.groups(""), "")[:3])
                 for each in matches if each]
    except ValueError:
        return []
    return calls if len(calls) == len(matches) else []
