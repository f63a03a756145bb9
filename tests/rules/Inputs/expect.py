"""expect.py CUDAVET SCRATCH FILE... [OPTION...]: `cudavet check` finds exactly what the files' comments list."""

import sys
from pathlib import Path

import scenarios
import vet

tool, scratch = sys.argv[1], Path(sys.argv[2])
options = [word for word in sys.argv[3:] if word.startswith("--")]
sources = [Path(word) for word in sys.argv[3:] if word not in options]
target = next((option.split("=")[1] for option in options if option.startswith("--target=")), "modern")

expected = {place: words for source in sources for place, words in scenarios.marks(source, "check", target).items()}
copies = [scenarios.copy_with_main(source, scenarios.read(source), scratch) for source in sources]
findings = vet.check(tool, copies, ["--cuda-path=none", *options], [f"-I{Path(__file__).parent}", "-fopenmp"])
vet.finish(scenarios.compare(expected, findings))
