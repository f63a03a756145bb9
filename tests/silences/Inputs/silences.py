"""silences.py CUDAVET CATALOGUE FILE...: `why` names the silence on each line that is marked
`// silence: ID`, the files draw no warning or error, and every silence has such a line."""

import re
import subprocess
import sys
from pathlib import Path

tool, catalogue, *files = sys.argv[1:]
options = ["--cuda-path=none", "--config=none", "--", "-fopenmp"]
untested = set(re.findall(r'^SILENCE\(\w+, "([\w-]+)"', Path(catalogue).read_text(), re.M))
problems = []
for file in files:
    for number, line in enumerate(Path(file).read_text().splitlines(), 1):
        for silence in re.findall(r"// silence: ([\w-]+)", line):
            untested.discard(silence)
            answer = subprocess.check_output([tool, "why", "-q", f"{file}:{number}", file, *options], text=True)
            if f"[{silence}]" not in answer:
                problems.append(f"{file}:{number}: {silence} is not named in:\n{answer}")
    check = subprocess.run([tool, "check", "--disable=unchecked-*", file, *options], capture_output=True, text=True)
    if check.returncode:
        problems.append(check.stdout + check.stderr)
problems += [f"no line is marked for {silence}" for silence in sorted(untested)]
sys.exit("\n".join(problems) or 0)
