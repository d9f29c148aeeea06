"""Holds what refute says about a batch against the truth."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import Enum

from measure.differential.native import Probe, Site, Truth
from measure.differential.program import Batch
from measure.product import Finding, Output, Verdict

FAILING_CALL = re.compile(r"failing call: (\w+)\((.*)\)")
# A failure is rare if fewer than one input in this many causes it.
RARE = 100


class Kind(Enum):
    """What went wrong. The value is used in reports and file names."""

    FALSE_WITNESS = "false-witness"
    FALSE_VERIFIED = "false-verified"
    FALSE_DEAD = "false-dead-branch"
    CRASH = "crash"
    SPLIT = "split-differs"
    MISSED = "missed"
    UNVERIFIED = "unverified"

    @property
    def is_fault(self) -> bool:
        """The others only lower a rate."""
        return self not in (Kind.MISSED, Kind.UNVERIFIED)


@dataclass(frozen=True)
class Mismatch:
    kind: Kind
    line: int
    text: str


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    mismatches: list[Mismatch] = field(default_factory=list)


def witness(batch: Batch, finding: Finding) -> Probe | None:
    """The failing call, if it is a call of the site's entry function."""
    index = batch.case_at(finding.place.line)
    case = batch.cases[index]
    for note in finding.notes:
        if (call := FAILING_CALL.fullmatch(note)) and call[1] == case.name:
            text = call[2].replace("true", "1").replace("false", "0")
            values = re.findall(r"= (-?\d+)", text)
            try:
                return Probe(index, case.encode(list(map(int, values))))
            except ValueError:
                return None
    return None


def boundary_probes(batch: Batch) -> list[Probe]:
    return [Probe(index, number) for index, case in enumerate(batch.cases)
            for number in case.boundary_inputs()]


def site_of(finding: Finding) -> Site:
    return Site(finding.place.line, finding.check)


class Comparison:
    def __init__(self, batch: Batch, truth: Truth,
                 checks: Collection[str]) -> None:
        self._batch = batch
        self._truth = truth
        self._failing = sorted(site for site in truth.failures
                               if site.check in checks)
        # Asserts at the head of an entry function that no input gets past.
        self._impossible = {
            site.line for site, failures in truth.failures.items()
            if site.check == "excluded" and failures.inputs
            == batch.cases[batch.case_at(site.line)].input_count}

    def _outcome(self, probe: Probe) -> Site:
        """A precondition that can't be met may be called a failing assert."""
        site = self._truth.probes[probe]
        if site.line in self._impossible:
            return Site(site.line, "assert")
        return site

    def _how(self, site: Site) -> str:
        case = self._batch.cases[self._batch.case_at(site.line)]
        failures = self._truth.failures[site]
        return (f"{site.check} fails when {case.describe(failures.first)} "
                f"({failures.inputs} of {case.input_count} inputs)")

    def _is_dead(self, finding: Finding) -> bool:
        """The message quotes an `if` as written when it means the first arm.
        """
        line = finding.place.line
        arms = self._batch.arms(line)
        quoted = finding.message.split("'")[1]
        if self._batch.lines[line].text.strip() == f"if ({quoted}) {{":
            arms = arms[:1]
        return not self._truth.reached.issuperset(arms)

    def _failures_under(self, verdict: Verdict) -> list[Site]:
        """An entry function answers for its helpers, and they for themselves.
        """
        index = self._batch.case_at(verdict.place.line)
        if verdict.function == self._batch.cases[index].name:
            lines = self._batch.extent(index)
        else:
            lines = self._batch.block(verdict.place.line)
        return [site for site in self._failing if site.line in lines]

    def faults(self, output: Output) -> Iterator[Mismatch]:
        """What must never happen."""
        for finding in output.findings:
            line = finding.place.line
            said = "; ".join([finding.message, *finding.notes])
            if finding.check == "dead-branch":
                if not self._is_dead(finding):
                    yield Mismatch(Kind.FALSE_DEAD, line, said)
            elif not (probe := witness(self._batch, finding)):
                yield Mismatch(Kind.FALSE_WITNESS, line, f"no input: {said}")
            elif (outcome := self._outcome(probe)) != site_of(finding):
                yield Mismatch(Kind.FALSE_WITNESS, line,
                               f"{said}; native failure: {outcome.check}")
        for verdict in output.verdicts:
            if verdict.result == "verified":
                for site in self._failures_under(verdict):
                    yield Mismatch(
                        Kind.FALSE_VERIFIED, site.line,
                        f"'{verdict.function}' is verified, but "
                        + self._how(site))

    def count_sites(self, output: Output, tally: Tally) -> None:
        reported = set(map(site_of, output.findings))
        on_boundary = {self._truth.probes[probe]
                       for probe in boundary_probes(self._batch)}
        for site in self._failing:
            case = self._batch.cases[self._batch.case_at(site.line)]
            inputs = self._truth.failures[site].inputs
            tally.counts["failing"] += 1
            tally.counts["rare"] += inputs * RARE < case.input_count
            tally.counts["off boundary"] += site not in on_boundary
            tally.counts["refuted"] += site in reported
            if site not in reported:
                tally.mismatches.append(
                    Mismatch(Kind.MISSED, site.line, self._how(site)))
        for number, line in self._batch.lines.items():
            if line.dead and number in self._truth.reached:
                tally.counts["dead"] += 1
                tally.counts["dead reported"] += (
                    Site(number, "dead-branch") in reported)

    def count_functions(self, output: Output, tally: Tally) -> None:
        unsafe = set(map(self._batch.case_at, [
            *self._impossible, *(site.line for site in self._failing)]))
        verdicts = {verdict.function: verdict for verdict in output.verdicts}
        for index, case in enumerate(self._batch.cases):
            tally.counts["functions"] += 1
            if index in unsafe:
                continue
            tally.counts["safe"] += 1
            verdict = verdicts.get(case.name)
            if verdict and verdict.result == "verified":
                tally.counts["verified"] += 1
            else:
                tally.mismatches.append(Mismatch(
                    Kind.UNVERIFIED, self._batch.extent(index)[-1],
                    f"safe, but {verdict.result}: {verdict.details}"
                    if verdict else "safe, but without a verdict"))
