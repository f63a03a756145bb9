"""observe.py CUDAVET SCRATCH FILE [--target=T...] -- COMPILER...: `cudavet run` finds what the file's comments list.

The file is built once. Each scenario is a run of its own on the emulator, for each target.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import scenarios
import vet

INPUTS = Path(__file__).parent
CATALOGUE = (INPUTS.parents[2] / "rules" / "catalogue.def").read_text()
OF_SOURCE_TEXT = set(re.findall(r'^RULE\(\w+, "([\w-]+)", "\w+",[^"]*RULE_SOURCE', CATALOGUE, re.M))

split = sys.argv.index("--")
tool, scratch, source = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
targets = [option.removeprefix("--target=") for option in sys.argv[4:split]] or ["modern"]
compiler, *flags = sys.argv[split + 1 :]
program, report = scratch / source.stem, scratch / "report.json"
problems = []


def observe(scenario, argc, target):
    report.unlink(missing_ok=True)
    options = ["--config=none", "--format=json", f"--output={report}", f"--target={target}", "--timeout=30"]
    if "uninitialized-read" not in source.read_text():  # most scenarios leave their buffers unfilled
        options.append("--disable=uninitialized-read")
    options += [f"--inject={source.name}:{line}" for line in scenario.failing]
    result = subprocess.run([tool, "run", *options, "--", program, *["-"] * (argc - 1)], capture_output=True, text=True)
    failed = result.returncode or "CUDA error" in result.stderr
    if result.returncode == 2 or (failed and scenario.name.startswith("right_")):
        problems.append(f"{target}: {scenario.name} ended with status {result.returncode}\n{result.stderr}")
    findings = json.loads(report.read_text())["findings"] if report.exists() else []
    return [{**finding, "message": f"in {scenario.name}: {finding['message']}"} for finding in findings]


every = scenarios.read(source)
chosen = [scenario for scenario in every if scenario.can_run]
skipped = {line for scenario in every if not scenario.can_run for line in scenario.lines}
assert chosen and OF_SOURCE_TEXT
copy = scenarios.copy_with_main(source, chosen, scratch, skipped)
subprocess.run([compiler, "-g", "-DOBSERVED", f"-I{INPUTS}", copy, "-o", program, *flags], check=True)
for target in targets:
    marks = scenarios.marks(source, "run", target)
    expected = {p: words for p, words in marks.items() if p.line not in skipped and ("run" in words or p.rule not in OF_SOURCE_TEXT)}
    findings = [finding for argc, scenario in enumerate(chosen, 1) for finding in observe(scenario, argc, target)]
    problems += [f"{target}: {problem}" for problem in scenarios.compare(expected, findings)]
vet.finish(problems)
