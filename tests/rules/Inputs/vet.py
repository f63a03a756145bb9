"""Runs `cudavet check` for the tests of the rules."""

import json
import subprocess
import sys
from pathlib import Path


def check(tool: str, paths: list[Path], options: list[str], flags: list[str]) -> list[dict]:
    """The findings in some files, all of which must be fully analysed."""
    command = [tool, "check", "--format=json", "--quiet", "--config=none", *options]
    result = subprocess.run([*command, *map(str, paths), "--", *flags], capture_output=True, text=True)
    if result.returncode not in (0, 1):
        sys.exit(f"cudavet ended with status {result.returncode}:\n{result.stderr}")
    report = json.loads(result.stdout)
    if report["files"]["partial"] or report["files"]["failed"]:
        sys.exit(f"not fully analysed: {report['files']}")
    return report["findings"]


def within(findings: list[dict], path: Path) -> list[dict]:
    return [finding for finding in findings if Path(finding["file"]).name == path.name]


def describe(finding: dict) -> str:
    return "{file}:{line}: {level}: {message} [{rule}]".format(**finding)


def finish(problems: list[str]) -> None:
    sys.exit("\n".join(problems) or None)
