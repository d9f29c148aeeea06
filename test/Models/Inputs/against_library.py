"""Holds each library model to what the real C library does.

Each trial runs natively, and is then written as a C function with two
divisions: one by zero if all is as it was observed, and one if it is not.
refute must not prove the first, nor find an overrun in the call. If the
arguments settle the outcome, it must not refute the second. And where the real
call needs the last byte of an array, it must not prove a call that lacks it.
"""

import argparse
import fnmatch
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

import format_calls  # noqa: F401 (these three fill the table of recipes)
import memory_calls  # noqa: F401
import recipe
import system_calls  # noqa: F401
from trial import Trial, literal

HERE = Path(__file__).resolve().parent
COMPILE = ["clang", "-w", "-fno-builtin", f"-I{HERE}"]

NOT_RUN = {
    "never returns": """*assert* abort _ZSt9terminatev *exit _Exit *longjmp*
        __cxa_throw __cxa_rethrow""",
    "needs an exception or a module": """__cxa_*_catch __cxa_get_exception_ptr
        __cxa_free_exception __cxa_atexit""",
    "counts as unknown code": """qsort* *_Rb_tree_* *_List_node_base* fmemopen
        open_*memstream fopencookie *5rdbuf* pipe* socketpair setenv putenv""",
    "would write to the system log": "*syslog* openlog closelog",
    "is for 32-bit targets": "_Zn[wa]j _Zd[la]Pvj",
    "is refute's own": "__refute_* __model_* model-*",
    "is libc++'s, and has the model of libstdc++'s": "_ZNSt3__1*",
}
# Only newer versions of glibc have these.
MAY_BE_ABSENT = "__isoc23_* arc4random"


def matches(symbol: str, patterns: str) -> bool:
    return any(
        fnmatch.fnmatchcase(symbol, pattern) for pattern in patterns.split()
    )


def unlisted(table: Path) -> Iterator[str]:
    modelled = set(
        re.findall(r'MODELLED_SYMBOL\(\w+, "(.*?)"', table.read_text())
    )
    for symbol in sorted(modelled - recipe.symbols()):
        if not any(matches(symbol, patterns) for patterns in NOT_RUN.values()):
            yield f"{symbol}: has a model, but neither a recipe nor a reason"
    for symbol in sorted(recipe.symbols() - modelled):
        yield f"{symbol}: has a recipe, but no model"


def write_source(
    path: Path, trials: list[Trial], mark: str, lines: list[str]
) -> int:
    """Returns the number of the first of `lines` in the file."""
    head = ['#include "harness.h"', f"#define LIBRARY {mark}"]
    head += {trial.symbol: trial.declaration() for trial in trials}.values()
    path.write_text("\n".join(head + lines) + "\n")
    return len(head) + 1


def run_natively(trials: list[Trial], folder: Path) -> list[str]:
    """The harness's line for each trial."""
    lines, rows = [], []
    for number, t in enumerate(trials):
        arrays = "".join(
            f"char *a{i} = guarded({i}, {literal(data)}, {len(data)}); "
            for i, data in enumerate(t.arrays)
        )
        watched, loose = t.observations()
        seen = "".join(f" observe({value});" for value in loose + watched)
        lines.append(
            f"void t{number}(void) {{ {arrays}{t.call()} returned();{seen} }}"
        )
        rows.append(f"{{t{number}, real_{t.symbol}, {len(t.arrays)}}}")
    lines.append(f"const struct trial trials[] = {{{', '.join(rows)}}};")
    lines.append(f"const int trial_count = {len(trials)};")
    write_source(folder / "native.c", trials, "__attribute__((weak))", lines)
    libraries = ["-Wl,--no-as-needed", "-lm", "-lstdc++"]
    sources = ["native.c", str(HERE / "harness.c")]
    subprocess.run([*COMPILE, *sources, *libraries], cwd=folder, check=True)
    return subprocess.check_output(
        ["./a.out"], cwd=folder, env={"SET_": "1"}, text=True
    ).splitlines()


@dataclass
class Question:
    """A function for refute: its call, and then each division, on a line."""

    trial: Trial
    values: list[int]
    # The array that lacks its last byte.
    cut: Optional[int] = None

    def lines(self, name: str) -> list[str]:
        t = self.trial
        arrays = ""
        for i, data in enumerate(t.arrays):
            data = data[:-1] if i == self.cut else data
            arrays += (
                f"char a{i}[{len(data)}] = {{{', '.join(map(str, data))}}}; "
            )
        call = f"int {name}(int which) {{ {arrays}{t.call()}"
        if self.cut is not None:
            return [call, "return 0;", "", "}"]
        watched, loose = t.observations()
        tests = [
            f"((long long)({text}) == {value}LL)"
            for text, value in zip(loose + watched, self.values, strict=True)
        ]
        return [
            call,
            f"int loose = {' & '.join(tests[:len(loose)])};"
            f" int same = {' & '.join(['1', *tests[len(loose):]])};",
            "if (which) return 9 / !(same & loose);",
            f"return {'same ? 0 : 9 / which' if t.is_settled else '0'}; }}",
        ]

    def fault(self, outcomes: list[set[str]]) -> Optional[str]:
        call, looks, as_observed, otherwise = outcomes
        if self.cut is not None:
            is_proved = call <= {"proved"}
            return f"misses an overrun of a{self.cut}" if is_proved else None
        if "refuted" in call | looks and not self.trial.may_overrun:
            return "finds an overrun where there is none"
        if as_observed <= {"proved"}:
            return "excludes what the library did"
        if "refuted" in otherwise:
            return "replays what the library did not do"
        return None


def ask_refute(
    questions: list[Question], folder: Path, plugin: str, models: list[str]
) -> Iterator[tuple[int, list[set[str]]]]:
    """Each question's first line, and the outcomes on each of its lines."""
    lines = [
        line for n, q in enumerate(questions) for line in q.lines(f"q{n}")
    ]
    trials = [question.trial for question in questions]
    first = write_source(folder / "questions.c", trials, "", lines)
    emit = "-g -Xclang -disable-O0-optnone -c -emit-llvm questions.c".split()
    subprocess.run([*COMPILE, *emit], cwd=folder, check=True)
    printer = "refute-verdict;level=state" + "".join(
        f";model={m}" for m in models
    )
    printed = subprocess.check_output(
        [
            "opt",
            f"-load-pass-plugin={plugin}",
            "-disable-output",
            "questions.bc",
        ]
        + [f"-passes=function(sroa),print<{printer}>"],
        cwd=folder,
        stderr=subprocess.STDOUT,
        text=True,
    )
    (folder / "verdicts.txt").write_text(printed)
    outcomes = defaultdict(set)
    for line, outcome in re.findall(r" at (\d+):\d+: (\w+)", printed):
        outcomes[int(line)].add(outcome)
    for start in range(first, first + len(lines), 4):
        yield start, [outcomes[start + i] for i in range(4)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument(
        "folder", type=Path, help="for the files that it writes"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--count", type=int, default=4, help="trials of a symbol"
    )
    parser.add_argument("--only", default="*", help="patterns of symbols")
    parser.add_argument(
        "--model", action="append", default=[], help="NAME:KIND"
    )
    options = parser.parse_args()
    build, folder = options.build.resolve(), options.folder
    folder.mkdir(parents=True, exist_ok=True)

    faults = list(unlisted(build / "include/refute/Basic/Models.inc"))
    trials = [
        recipe.make_trial(symbol, options.seed + i)
        for symbol in sorted(recipe.symbols())
        if matches(symbol, options.only)
        for i in range(options.count)
    ]
    questions = []
    for trial, line in zip(trials, run_natively(trials, folder), strict=True):
        if "|" in line:
            values, needed = (
                [*map(int, part.split())] for part in line.split("|")
            )
            # C has no array of no bytes.
            cuts = [i for i in needed if len(trial.arrays[i]) > 1]
            questions += [
                Question(trial, values, cut) for cut in [None, *cuts]
            ]
        elif line != "absent" or not matches(trial.symbol, MAY_BE_ABSENT):
            faults.append(f"{trial.symbol}: the native run says '{line}'")

    plugin = str(build / "lib/refute-opt.so")
    answers = ask_refute(questions, folder, plugin, options.model)
    for question, (start, outcomes) in zip(questions, answers):
        if fault := question.fault(outcomes):
            where = f"{folder}/questions.c:{start}"
            faults.append(
                f"{question.trial.symbol}: the model {fault} ({where})"
            )
    ran = len({question.trial.symbol for question in questions})
    print(*faults, f"{ran} functions, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
