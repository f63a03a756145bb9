"""The files of scenarios: the findings that their comments expect, and a main that runs any one.

A comment `// [QUALIFIER...] LEVEL: RULE` expects a finding on its line. docs/contributing.md lists the qualifiers.
"""

import re
from dataclasses import dataclass
from pathlib import Path

import vet

TARGETS = {"modern", "no-uva", "legacy"}
ENGINES = {"check", "run"}
KNOWN = {"known-miss", "known-false"}
MARK = re.compile(rf"// ((?:(?:{'|'.join(TARGETS | ENGINES | KNOWN)}) )*)(error|warning|note): ([\w-]+)")


@dataclass(frozen=True, order=True)
class Place:
    file: str
    line: int
    level: str
    rule: str

    def __str__(self):
        return f"{self.file}:{self.line}: {self.level} [{self.rule}]"


def place_of(finding):
    return Place(Path(finding["file"]).name, finding["line"], finding["level"], finding["rule"])


def marks(source, engine, target):
    """The qualifiers of each finding that the file expects of this engine on this target."""
    found = {}
    for number, line in enumerate(source.read_text().splitlines(), 1):
        for words, level, rule in MARK.findall(line):
            qualifiers = set(words.split())
            if target in (qualifiers & TARGETS or TARGETS) and engine in (qualifiers & ENGINES or ENGINES):
                found[Place(source.name, number, level, rule)] = qualifiers
    return found


@dataclass(frozen=True)
class Scenario:
    name: str
    lines: range
    can_run: bool  # no `// Not run: WHY` stands above it
    failing: list[int]  # the lines that say `// fails in a run`


def read(source):
    text, scenarios = source.read_text(), []
    for match in re.finditer(r"^(// Not run: [^\n]+\n)?static \w+ ((?:wrong|right)_\w+)\((?:[^\n]*\}$|.*?^\})", text, re.M | re.S):
        first, body = text.count("\n", 0, match.start()) + 1, match[0].splitlines()
        failing = [number for number, line in enumerate(body, first) if "// fails in a run" in line]
        scenarios.append(Scenario(match[2], range(first, first + len(body)), not match[1], failing))
    return scenarios


def copy_with_main(source, scenarios, folder, left_out=()):
    """The program runs its Nth scenario when argc is N. The lines `left_out` are blank in it."""
    lines = source.read_text().splitlines()
    text = "".join("\n" if number in left_out else f"{line}\n" for number, line in enumerate(lines, 1))
    if arms := "".join(f"    case {n}: {scenario.name}(); break;\n" for n, scenario in enumerate(scenarios, 1)):
        text += f"\nint main(int argc, char **argv)\n{{\n    switch (argc) {{\n{arms}    }}\n    return puts(argv[0]) < 0;\n}}\n"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / source.name).write_text(text)
    return folder / source.name


def compare(expected, findings):
    """What is wrong with the findings. Notes may go unlisted. A known fault is wrong once it is mended."""
    found = {place_of(finding): finding for finding in findings}
    problems = []
    for place, qualifiers in sorted(expected.items()):
        if "known-miss" in qualifiers:
            problems += [f"{place}: now found; remove 'known-miss'"] if place in found else []
        elif place not in found:
            problems.append(f"{place}: no longer reported; remove the mark" if "known-false" in qualifiers else f"{place}: missed")
    return problems + [vet.describe(f) for place, f in found.items() if place not in expected and f["level"] != "note"]
