"""expect.py CUDAVET SCRATCH FILE... [OPTION...]: the findings are exactly those that the files'
comments list, as `// error: RULE` on a finding's line. Notes may go unlisted.

A file with functions named wrong_* and right_* is given a main that runs any one of them. With
--target=T, a comment that begins `// T` is expected too.
"""

import re
import sys
from pathlib import Path

import vet

tool, scratch = sys.argv[1], Path(sys.argv[2])
options = [word for word in sys.argv[3:] if word.startswith("--")]
sources = [Path(word) for word in sys.argv[3:] if word not in options]
target = next((option.split("=")[1] for option in options if option.startswith("--target=")), "modern")
scratch.mkdir(parents=True, exist_ok=True)

expected, copies = set(), []
for source in sources:
    text = source.read_text()
    for number, line in enumerate(text.splitlines(), 1):
        for only_on, level, rule in re.findall(r"// (?:([\w-]+) )?(error|warning|note): ([\w-]+)", line):
            if only_on in ("", target):
                expected.add((source.name, number, level, rule))
    scenarios = re.findall(r"^static \w+ ((?:wrong|right)_\w+)\(", text, re.M)
    if scenarios:
        arms = "".join(f"    case {n}: {name}(); break;\n" for n, name in enumerate(scenarios, 1))
        text += f"\nint main(int argc, char **argv)\n{{\n    switch (argc) {{\n{arms}    }}\n    return puts(argv[0]);\n}}\n"
    copies.append(scratch / source.name)
    copies[-1].write_text(text)

findings = vet.check(tool, copies, ["--cuda-path=none", *options], [f"-I{Path(__file__).parent}", "-fopenmp"])
found = {(Path(f["file"]).name, f["line"], f["level"], f["rule"]): f for f in findings}
problems = ["{}:{}: missed {} [{}]".format(*key) for key in sorted(expected - found.keys())]
problems += [vet.describe(f) for key, f in found.items() if key not in expected and f["level"] != "note"]
vet.finish(problems)
