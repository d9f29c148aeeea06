"""Holds what refute says about a module against the truth."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from measure.differential.compare import (
    MEMORY_CHECKS, Flaw, Mismatch, site_of,
)
from measure.differential.modules.module import Module
from measure.differential.modules.native import Failure, Truth
from measure.differential.modules.witness import sequence_of
from measure.differential.native import Site
from measure.product import Finding, Output, Verdict


@dataclass
class Comparison:
    module: Module
    truth: Truth
    # Where each printed sequence of calls ends, if it can be run.
    replays: Mapping[str, Site]

    def _function_at(self, line: int) -> range:
        listing = self.module.listing
        return listing.block(max(
            number for number, each in listing.lines.items()
            if number <= line and (each.native or "").endswith("FRAME;")))

    def _reports(self, finding: Finding, site: Site) -> bool:
        """A fault of memory in a helper may be blamed on a call of it."""
        if site == site_of(finding):
            return True
        if site.check not in MEMORY_CHECKS or finding.check != site.check:
            return False
        lines = self.module.listing.lines
        head = lines[self._function_at(site.line).start].text
        name = head.split("(")[0].split()[-1].split(":")[-1]
        return f"{name}(" in lines[finding.place.line].text

    def _refuted_by(self, finding: Finding) -> set[Site]:
        """A witness of one call says which state it assumes, not how to get
        there. It holds if its site fails in some state that can be reached."""
        sequence = sequence_of(finding)
        if sequence is None:
            ends = [each.site for each in self.truth.failures]
        else:
            ends = [self.replays[sequence]] if sequence in self.replays else []
        return {site for site in ends if self._reports(finding, site)}

    def _requires_state(self, verdict: Verdict) -> bool:
        """Whether it asks for memory behind a pointer of the module's own.
        That is no proof of the module, since no caller can ensure it."""
        given = {each.name for operation in self.module.operations
                 if operation.line == verdict.place.line
                 for each in operation.parameters}
        return not given.issuperset(
            re.findall(r"requires '(.*?)' to ", verdict.details))

    def _contradicts(self, failure: Failure, verdict: Verdict) -> bool:
        """A function that users call answers for the helpers that it calls."""
        if failure.culprit.line == verdict.place.line:
            return not (failure.site.check in MEMORY_CHECKS
                        and self._requires_state(verdict))
        return (failure.site.line in self.module.listing.block(
            verdict.place.line) and not verdict.clauses("requires"))

    def faults(self, output: Output) -> Iterator[Mismatch]:
        """What must never happen."""
        for finding in output.findings:
            line = finding.place.line
            said = "; ".join([finding.message, *finding.notes])
            if finding.check == "dead-branch":
                if not self.module.listing.is_dead(line, finding.message,
                                                   self.truth.reached):
                    yield Mismatch(Flaw.FALSE_DEAD, line, said)
            elif not self._refuted_by(finding):
                end = self.replays.get(sequence_of(finding) or "")
                yield Mismatch(Flaw.FALSE_WITNESS, line, said + (
                    f"; native failure: {end.check} on line {end.line}"
                    if end else ""))
        for failure in self.truth.failures:
            line, check = failure.site
            claims = [f"'{each.function}' is verified ({each.details})"
                      for each in output.verdicts if each.result == "verified"
                      and self._contradicts(failure, each)]
            if claims:
                yield Mismatch(Flaw.FALSE_VERIFIED, line,
                               f"{claims[0]}, but {check} fails after "
                               + failure.how)
            elif self._is_proved(failure.site, output):
                yield Mismatch(Flaw.FALSE_VERIFIED, line,
                               f"{check} is proved, but fails after "
                               + failure.how)

    @staticmethod
    def _is_proved(site: Site, output: Output) -> bool:
        """A line may have several sites of one check."""
        outcomes = [each.outcome for each in output.obligations
                    if Site(each.place.line, each.check) == site
                    and not each.verdict.clauses("requires")]
        return set(outcomes) == {"proved"}

    def _misses(self, warned: Output, counts: Counter[str]
                ) -> Iterator[Mismatch]:
        refuted = {site for finding in warned.findings
                   for site in self._refuted_by(finding)}
        sites = {each.site: each for each in reversed(self.truth.failures)
                 if each.is_seen}
        counts["failing"] += 1
        counts["refuted"] += bool(refuted)
        counts["by sequence"] += any(
            sequence_of(each) and self._refuted_by(each)
            for each in warned.findings)
        if self.module.lacks_test and all(site.check != "div-zero"
                                          for site in sites):
            counts["untested"] += 1
            counts["untested refuted"] += bool(refuted)
        counts["failing sites"] += len(sites)
        counts["refuted sites"] += len(refuted & set(sites))
        if not refuted:
            for site, failure in sites.items():
                yield Mismatch(Flaw.MISSED, site.line,
                               f"{site.check} fails after {failure.how}")

    def _unverified(self, judged: Output, counts: Counter[str]
                    ) -> Iterator[Mismatch]:
        verdicts = {each.place.line: each for each in judged.verdicts}
        lines = [each.line for each in self.module.operations if each.line]
        short = [line for line in lines if line not in verdicts
                 or verdicts[line].result != "verified"
                 or self._requires_state(verdicts[line])]
        counts["safe"] += 1
        counts["verified"] += not short
        for line in short:
            verdict = verdicts.get(line)
            yield Mismatch(Flaw.UNVERIFIED, line,
                           f"safe, but {verdict.result}: {verdict.details}"
                           if verdict else "safe, but without a verdict")

    def count(self, warned: Output, judged: Output,
              counts: Counter[str]) -> list[Mismatch]:
        """`warned` is the output with default options, and `judged` that with
        verdicts. A true witness shows a failure that the search may lack."""
        counts["modules"] += 1
        counts["states"] += self.truth.states
        if any(each.is_seen for each in self.truth.failures) or any(
                sequence_of(each) and self._refuted_by(each)
                for each in warned.findings + judged.findings):
            return list(self._misses(warned, counts))
        if self.truth.failures:
            counts["unseen"] += 1
        elif not self.truth.is_complete:
            counts["too large"] += 1
        else:
            return list(self._unverified(judged, counts))
        return []
