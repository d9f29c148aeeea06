"""Holds what refute says about a batch against the truth."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import product

from measure.differential.native import Failure, Probe, Site, Truth
from measure.differential.program import Batch, Case
from measure.differential.witness import witness_runs
from measure.product import Finding, Output, Verdict

# How a remark names what the harness calls an overflow or a conversion.
ASSUMPTIONS = {"overflow": "no signed overflow", "conversion": "conversion"}
# What a helper may leave to its callers.
MEMORY_CHECKS = ("bounds", "null", "lifetime", "uninit")
# A failure is rare if fewer than one input in this many causes it.
RARE = 100

# By the kind of function, and what is counted.
Counts = Counter[tuple[str, str]]


class Flaw(Enum):
    """What went wrong. The value is used in reports and file names."""

    FALSE_WITNESS = "false-witness"
    FALSE_VERIFIED = "false-verified"
    FALSE_DEAD = "false-dead-branch"
    CRASH = "crash"
    SPLIT = "split-differs"
    REPRODUCER = "bad-reproducer"
    MISSED = "missed"
    UNVERIFIED = "unverified"

    @property
    def is_fault(self) -> bool:
        """The others only lower a rate."""
        return self not in (Flaw.MISSED, Flaw.UNVERIFIED)


@dataclass(frozen=True)
class Mismatch:
    flaw: Flaw
    line: int
    text: str


@dataclass
class Tally:
    counts: Counts = field(default_factory=Counter)
    mismatches: list[Mismatch] = field(default_factory=list)

    def count(self, case: Case, what: str, holds: bool = True) -> None:
        self.counts[case.kind, what] += holds


def boundary_probes(batch: Batch) -> list[Probe]:
    return [Probe(index, inputs) for index, case in enumerate(batch.cases)
            for inputs in case.boundary_inputs()]


def required_probes(batch: Batch, verdict: Verdict) -> list[Probe] | None:
    """The runs that give an entry function the number of bytes that its remark
    asks for. None if all do, or if it names no number."""
    index = batch.case_at(verdict.place.line)
    case = batch.cases[index]
    asked = re.search(r"requires 'p' to hold (\d+) bytes?(;|$)",
                      verdict.details)
    if not (asked and verdict.function == case.name
            and any(each.unit for each in case.inputs)):
        return None
    return [Probe(index, inputs) for inputs in product(*(
        [value for value in each.values
         if not each.unit or value * each.unit >= int(asked[1])]
        for each in case.inputs))]


def site_of(finding: Finding) -> Site:
    return Site(finding.place.line, finding.check)


def _assumes_away(verdict: Verdict, overflow: Site) -> bool:
    """A long list of overflows and conversions is cut short, and may then
    stand for any."""
    cut_short = rf"({'|'.join(ASSUMPTIONS.values())})[^;]*; and \d+ more such"
    return bool(re.search(cut_short, verdict.details)) or any(
        ASSUMPTIONS[overflow.check] in clause
        and re.search(rf"\b{overflow.line}:\d+\b", clause)
        for clause in verdict.clauses("assuming"))


class Comparison:
    def __init__(self, batch: Batch, truth: Truth,
                 checks: Collection[str]) -> None:
        self._batch = batch
        self._truth = truth
        self._failures = sorted(
            (each for each in truth.failures if each.site.check in checks),
            key=lambda each: (each.site, each.first))
        # Asserts at the head of an entry function that no input gets past.
        self._impossible = {
            each.site.line for each in truth.failures
            if each.site.check == "excluded"
            and each.runs == self._case(each.site.line).run_count}

    def _case(self, line: int) -> Case:
        return self._batch.cases[self._batch.case_at(line)]

    def _outcome(self, probe: Probe) -> Site:
        """A precondition that can't be met may be called a failing assert."""
        site = self._truth.probes[probe]
        if site.line in self._impossible:
            return Site(site.line, "assert")
        return site

    def _reports(self, finding: Finding, site: Site) -> bool:
        """A fault of memory in a helper may be blamed on a call that leads to
        it. How a misused container fails is up to its library, so any of these
        checks may report that."""
        if site == site_of(finding):
            return True
        if site.check not in MEMORY_CHECKS:
            return False
        alike = MEMORY_CHECKS if self._batch.build.library else [site.check]
        return finding.check in (*alike, "require") and finding.place.line in {
            site.line, *self._batch.callers(site.line)}

    def _refuted_by(self, finding: Finding) -> set[Site]:
        outcomes = map(self._outcome, witness_runs(self._batch, finding))
        return {site for site in outcomes if self._reports(finding, site)}

    def _how(self, failure: Failure) -> str:
        case = self._case(failure.site.line)
        after = "".join(
            f", after the {each.check} in "
            f"`{self._batch.lines[each.line].text.strip()}`"
            for each in sorted(failure.overflows))
        return (f"{failure.site.check} fails when "
                f"{case.describe(failure.first)} "
                f"({failure.runs} of {case.run_count} inputs){after}")

    def _contradicts(self, failure: Failure, verdict: Verdict) -> bool:
        """An entry function answers for its helpers, and they for themselves,
        except for the runs that break what the remark says it rests on."""
        index = self._batch.case_at(verdict.place.line)
        line, check = failure.site
        if line not in self._batch.extent(index):
            return False
        if check == "assert" and any(
                self._batch.lines[line].text.strip()
                == f"assert({clause.removeprefix('requires ')});"
                for clause in verdict.clauses("requires")):
            return False
        allowed = required_probes(self._batch, verdict)
        if allowed is not None and failure.site not in map(
                self._truth.probes.get, allowed):
            return False
        # The harness gives an entry function all else that it may require.
        # What a helper requires is its caller's to answer for.
        if verdict.function != self._batch.cases[index].name and (
                line not in self._batch.block(verdict.place.line)
                or check in MEMORY_CHECKS and verdict.clauses("requires")):
            return False
        if check == "uninit" and any(
                re.fullmatch(r"assuming 'sscanf' .* succeeds", clause)
                for clause in verdict.clauses("assuming")):
            return False
        trusted = [name for clause in verdict.clauses("assuming")
                   if clause.endswith(" not fail")
                   for name in re.findall(r"'(.*?)'", clause)]
        return not (
            any(self._batch.calls(line, name) for name in trusted)
            or any(_assumes_away(verdict, each) for each in failure.overflows))

    def faults(self, output: Output) -> Iterator[Mismatch]:
        """What must never happen."""
        for finding in output.findings:
            line = finding.place.line
            said = "; ".join([finding.message, *finding.notes])
            if finding.check == "dead-branch":
                if not self._batch.is_dead(line, finding.message,
                                           self._truth.reached):
                    yield Mismatch(Flaw.FALSE_DEAD, line, said)
            elif not (probes := witness_runs(self._batch, finding)):
                yield Mismatch(Flaw.FALSE_WITNESS, line, f"no input: {said}")
            elif not self._refuted_by(finding):
                outcome = self._outcome(probes[0])
                yield Mismatch(Flaw.FALSE_WITNESS, line,
                               f"{said}; native failure: {outcome.check}")
        for verdict in output.verdicts:
            if verdict.result != "verified":
                continue
            against = {each.site: each for each in self._failures
                       if self._contradicts(each, verdict)}
            details = f" ({verdict.details})" if verdict.details else ""
            for site, failure in against.items():
                yield Mismatch(Flaw.FALSE_VERIFIED, site.line,
                               f"'{verdict.function}' is verified{details}, "
                               f"but {self._how(failure)}")

    def count_sites(self, output: Output, tally: Tally) -> None:
        """A site that fails only after an overflow need not be reported."""
        refuted = {site for finding in output.findings
                   for site in self._refuted_by(finding)}
        on_boundary = {self._truth.probes[probe]
                       for probe in boundary_probes(self._batch)}
        for failure in self._failures:
            if failure.overflows:
                continue
            site, case = failure.site, self._case(failure.site.line)
            tally.count(case, "failing")
            tally.count(case, "rare", failure.runs * RARE < case.run_count)
            tally.count(case, "off boundary", site not in on_boundary)
            tally.count(case, "refuted", site in refuted)
            if site not in refuted:
                tally.mismatches.append(
                    Mismatch(Flaw.MISSED, site.line, self._how(failure)))
        reported = set(map(site_of, output.findings))
        for number, line in self._batch.lines.items():
            if line.dead and number in self._truth.reached:
                tally.count(self._case(number), "dead")
                tally.count(self._case(number), "dead reported",
                            Site(number, "dead-branch") in reported)

    def count_functions(self, output: Output, tally: Tally) -> None:
        case_at = self._batch.case_at
        failing = {*map(case_at, self._impossible),
                   *(case_at(each.site.line) for each in self._failures
                     if not each.overflows)}
        unsafe = failing | {case_at(each.site.line) for each in self._failures}
        verdicts = {verdict.function: verdict for verdict in output.verdicts}
        for index, case in enumerate(self._batch.cases):
            tally.count(case, "functions")
            if index in unsafe:
                tally.count(case, "wraps", index not in failing)
                continue
            tally.count(case, "safe")
            verdict = verdicts.get(case.name)
            if verdict and verdict.result == "verified":
                tally.count(case, "verified")
            else:
                tally.mismatches.append(Mismatch(
                    Flaw.UNVERIFIED, self._batch.extent(index)[-1],
                    f"safe, but {verdict.result}: {verdict.details}"
                    if verdict else "safe, but without a verdict"))
