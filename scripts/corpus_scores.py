"""What scripts/corpus makes of each kind of row: a project's findings, and whether a bug is found."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from corpus_tables import Fix, Project, Row, Seed, Tree
from corpus_trees import Workshop

Finding = dict[str, Any]
NEAR = 5  # how many lines a finding may lie from a fixed bug


@dataclass
class Score:
    outcome: str  # the first line that is recorded
    findings: list[Finding] = field(default_factory=list)  # a line for each

    def lines(self) -> list[str]:
        ordered = sorted(self.findings, key=lambda f: (f["file"], f["line"], f["rule"], f["level"]))
        return [self.outcome, *map(line_of, ordered)]


def line_of(finding: Finding) -> str:
    return "{file}:{line}: {level}: {rule}".format(**finding)


def counts_for(expected: str, finding: Finding) -> bool:
    """With `new:`, no rule was meant for the bug, so any counts but those on dropped statuses."""
    if finding["level"] == "note":
        return False
    if expected.startswith("new:"):
        return not finding["rule"].startswith("unchecked-")
    return bool(re.fullmatch(expected, finding["rule"]))


def faulty_tree(row: Row) -> Tree:
    """The tree that has the row's bug. A project has only one."""
    if isinstance(row, Fix):
        return replace(row.tree, revision=f"{row.tree.revision}^")
    if isinstance(row, Seed):
        return replace(row.tree, edits=row.edits)
    return row.tree


def score_project(workshop: Workshop, project: Project) -> Score:
    report = workshop.report(project.name, project.tree)
    return Score("{analysed} files analysed, {partial} partly".format(**report["files"]), report["findings"])


def score_seed(workshop: Workshop, seed: Seed) -> Score:
    def counted(name: str, tree: Tree) -> Counter[str]:
        return Counter(line_of(f) for f in workshop.report(name, tree)["findings"] if counts_for(seed.rule, f))

    edited = counted(seed.name, faulty_tree(seed))
    return Score("found" if edited and edited - counted(f"{seed.name}.correct", seed.tree) else "missed")


def line_after(diff: str, line: int, last: bool) -> int:
    """Where a line is after a diff with no context. A changed line maps to an end of its hunk."""
    shift = 0
    for hunk in re.finditer(r"(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?", diff):
        old, gone, new, added = int(hunk[1]), int(hunk[2] or 1), int(hunk[3]), int(hunk[4] or 1)
        if old <= line < old + gone:
            return new + (added if last else 0)
        if old < line:
            shift += added - gone
    return line + shift


def count_near(findings: list[Finding], fix: Fix, low: int, high: int) -> int:
    def is_near(finding: Finding) -> bool:
        return any(p.get("file") == fix.file and low <= p["line"] <= high for p in [finding, *finding["trace"]])

    return sum(counts_for(fix.rule, finding) and is_near(finding) for finding in findings)


def score_fix(workshop: Workshop, fix: Fix) -> Score:
    """Errors elsewhere in the tree are recorded too, since a false one should not go unseen."""
    low, high = fix.line - NEAR, fix.line + NEAR
    parent = faulty_tree(fix)
    findings = workshop.report(fix.name, parent)["findings"]
    errors = [finding for finding in findings if finding["level"] == "error"]
    before = count_near(findings, fix, low, high)
    if not before:
        return Score("missed", errors)
    diff = workshop.git(fix.tree.repo, "diff", "-U0", parent.revision, fix.tree.revision, "--", fix.file).decode("latin-1")
    fixed = workshop.report(f"{fix.name}.correct", fix.tree)["findings"]
    after = count_near(fixed, fix, line_after(diff, low, last=False), line_after(diff, high, last=True))
    return Score("found" if after < before else "missed: reported after the fix too", errors)


def score(workshop: Workshop, row: Row) -> Score:
    if isinstance(row, Fix):
        return score_fix(workshop, row)
    if isinstance(row, Seed):
        return score_seed(workshop, row)
    return score_project(workshop, row)
