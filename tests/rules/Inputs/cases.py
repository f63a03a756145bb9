"""cases.py CUDAVET CASES [OPTION...]: each case's bug is found, and its fixed form is silent."""

import re
import sys
from pathlib import Path

import vet


def label(case, name):
    found = re.search(rf"^// {name}: (\S+)", case.read_text(), re.M)
    return found and found[1]


def counted(findings, case):
    return [f for f in vet.within(findings, case) if f["level"] != "note" or f["rule"] == label(case, "note")]


tool, options = sys.argv[1], sys.argv[3:]
by_target = {}
for case in sorted(Path(sys.argv[2]).glob("*/*")):
    by_target.setdefault(label(case, "target") or "modern", []).append(case)
assert by_target

problems = []
for target, cases in by_target.items():
    buggy = [case for case in cases if "// BUG" in case.read_text()]
    alarms = vet.check(tool, cases, [f"--target={target}", *options], ["-DFIXED", "-fopenmp"])
    findings = vet.check(tool, buggy, [f"--target={target}", *options], ["-fopenmp"])
    problems += [vet.describe(alarm) for case in cases for alarm in counted(alarms, case)]
    for case in buggy:
        marked = {n for n, line in enumerate(case.read_text().splitlines(), 1) if "// BUG" in line}
        if not marked & {place["line"] for f in counted(findings, case) for place in [f, *f["trace"]]}:
            problems.append(f"{case}: missed")
vet.finish(problems)
