"""Prints the first code block under a heading of a Markdown page."""

import sys
from pathlib import Path

page, heading = sys.argv[1:]
section = Path(page).read_text().split(f"\n## {heading}\n")[1]
print(section.split("```")[1].split("\n", 1)[1], end="")
