"""The truth about modules: what a search of all their states finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from measure.differential.modules.module import Call, Module, Operation
from measure.differential.native import (
    RUNTIME, SANITIZERS, Site, build_runtime, parse_site, run_native,
)
from measure.process import run

MAX_PARAMETERS = 3
# Modules in C are compiled as C++ too, so that each can have a namespace.
HEAD = """\
#include <assert.h>
#include <new>
#include <stdint.h>
#include <string.h>
#define GENERATED_CODE
#include "states.h"
char Reached[1024]; int LastLine; const int LineCount = sizeof Reached;
struct Spare {
  static inline long long Memory[1 << 14];
  bool IsSet;
  Spare(long long Value) : IsSet(Value) {}
  template <class T> operator T *() { return IsSet ? (T *)Memory : nullptr; }
};
"""
SANITIZER = SANITIZERS["address"]


class Failure(NamedTuple):
    site: Site
    # The innermost operation that was running.
    culprit: Operation
    # Whether calls of the file's own functions are enough.
    is_seen: bool
    how: str


@dataclass
class Truth:
    failures: list[Failure] = field(default_factory=list)
    reached: set[int] = field(default_factory=set)
    states: int = 0
    is_complete: bool = False


def _harness(module: Module) -> Iterator[str]:
    if name := module.class_name:
        yield f"alignas({name}) static char Storage[sizeof({name})];"
        yield f"static {name} &Object = *({name} *)Storage;"
    yield from module.elsewhere
    # Only the module's own code is worth the time that checks take to compile.
    plain = "__attribute__((disable_sanitizer_instrumentation)) static void"
    records = []
    for index, operation in enumerate(module.operations):
        domains = []
        for place, each in enumerate(operation.parameters):
            values = ", ".join(f"(long long){value % 2**64}u"
                               for value in each.values)
            yield f"const long long Values{index}_{place}[] = {{{values}}};"
            domains.append(f"{{{len(each.values)}, Values{index}_{place}}}")
        call = operation.call.format(", ".join(
            each.argument.format(f"In[{place}]")
            for place, each in enumerate(operation.parameters))) + ";"
        if module.opening == "exception":
            call = f"try {{ {call} }} catch (...) {{}}"
        yield f"{plain} call{index}(const long long *In) {{ {call} }}"
        records.append(f"{{call{index}, {operation.role.value}, "
                       f"{{{', '.join(domains)}}}}}")
    yield f"{plain} visitState() {{ {' '.join(module.visits)} }}"
    yield f"const Operation Operations[] = {{{', '.join(records)}}};"
    yield f"const Module Whole = {{visitState, {len(records)}, Operations}};"


def _program(modules: Sequence[Module]) -> str:
    return HEAD + "".join(
        f'namespace in_{each.name} {{\n#line 1 "{each.file}"\n'
        + each.listing.native_text() + "\n".join(_harness(each)) + "\n}\n"
        for each in modules
    ) + "const Module *const Modules[] = {" + "".join(
        f"&in_{each.name}::Whole, " for each in modules) + "nullptr};\n"


def _call(text: str) -> Call:
    operation, *arguments = map(int, text.split(","))
    return Call(operation, tuple(arguments))


class Explorer:
    """Builds and searches each batch once, and keeps both in a folder."""

    def __init__(self, cache: Path, work: Path) -> None:
        self._cache, self._work = cache, work
        self._runtime = build_runtime("states.c", SANITIZER, work / "runtime")
        self._version = b"".join(map(Path.read_bytes,
                                     sorted(RUNTIME.iterdir())))
        cache.mkdir(parents=True, exist_ok=True)

    def build(self, modules: Sequence[Module]) -> Path:
        text = _program(modules)
        program = self._cache / sha256(self._version
                                       + text.encode()).hexdigest()[:24]
        if not program.with_suffix(".txt").exists():
            source = self._work / f"{program.name}.cpp"
            source.write_text(text)
            run(["clang++-22", "-std=c++20", "-O0", "-w", *SANITIZER.flags,
                 "-fstrict-flex-arrays=3", "-fno-access-control", "-I",
                 RUNTIME, source, *self._runtime, "-o", program]).expect(0)
            found = run_native(program)
            program.with_suffix(".txt").write_text("\n".join(found))
        return program

    @staticmethod
    def truths(program: Path, modules: Sequence[Module]) -> list[Truth]:
        truths = [Truth()]
        for record in program.with_suffix(".txt").read_text().splitlines():
            truth, module = truths[-1], modules[len(truths) - 1]
            match record.split():
                case ["reached", line]:
                    truth.reached.add(int(line))
                case ["failure", is_seen, culprit, *moves, site]:
                    truth.failures.append(Failure(
                        parse_site(site), module.operations[int(culprit)],
                        is_seen == "1", module.describe(
                            [list(map(_call, each.split("/")))
                             for each in moves])))
                case ["module", states, is_complete]:
                    truth.states = int(states)
                    truth.is_complete = is_complete == "1"
                    truths.append(Truth())
        return truths[:-1]

    def replay(self, program: Path,
               probes: Sequence[tuple[int, Sequence[Call]]]) -> list[Site]:
        """Where each sequence of calls on the module with that index ends."""
        path = self._work / f"{program.name}.probes"
        path.write_text("".join(
            f"{index} {len(calls)} " + " ".join(
                str(number) for call in calls
                for number in (call.operation, call.times, *call.arguments,
                               0, 0, 0)[:2 + MAX_PARAMETERS]) + "\n"
            for index, calls in probes))
        return [parse_site(record.split()[1])
                for record in run_native(program, path)]
