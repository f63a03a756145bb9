"""cases.py CUDAVET CASES [OPTION...]: each case breaks the rules that it names and no other, and its fixed form none.

`// BUG: RULE, ...` marks a line where a finding of that rule, or a step of its trace, may fall.
A case whose opening comment has `known-miss: WHY` must give no such finding, until it is mended.
"""

import re
import sys
from pathlib import Path

import vet


def label(case, name):
    found = re.search(rf"^// {name}: (\S+)", case.read_text(), re.M)
    return found and found[1]


def counted(findings, case):
    return [f for f in vet.within(findings, case) if f["level"] != "note" or f["rule"] == label(case, "note")]


def marked_lines(case):
    """The lines of each rule that the case names."""
    lines = {}
    for number, line in enumerate(case.read_text().splitlines(), 1):
        if mark := re.search(r"// BUG\b(?:: ([\w, -]+))?", line):
            if not mark[1]:
                sys.exit(f"{case}:{number}: name the rule, as in `// BUG: leak`")
            for rule in mark[1].split(","):
                lines.setdefault(rule.strip(), set()).add(number)
    return lines


def judge(case, findings):
    marked = marked_lines(case)
    found = {f["rule"] for f in findings if marked.get(f["rule"], set()) & {p["line"] for p in [f, *f["trace"]]}}
    problems = [vet.describe(finding) for finding in findings if finding["rule"] not in marked]
    if label(case, "known-miss"):
        return problems + [f"{case}: {rule} is now found; remove 'known-miss'" for rule in sorted(found)]
    return problems + [f"{case}: missed {rule}" for rule in sorted(marked.keys() - found)]


tool, options = sys.argv[1], sys.argv[3:]
by_target = {}
for case in sorted(Path(sys.argv[2]).glob("*/*")):
    by_target.setdefault(label(case, "target") or "modern", []).append(case)
assert by_target

problems = []
for target, cases in by_target.items():
    buggy = [case for case in cases if marked_lines(case)]
    alarms = vet.check(tool, cases, [f"--target={target}", *options], ["-DFIXED", "-fopenmp"])
    findings = vet.check(tool, buggy, [f"--target={target}", *options], ["-fopenmp"])
    problems += [vet.describe(alarm) for case in cases for alarm in counted(alarms, case)]
    problems += [problem for case in buggy for problem in judge(case, counted(findings, case))]
vet.finish(problems)
