"""The work folder of scripts/corpus: clones, unpacked trees, and cudavet's report on each."""

import contextlib
import fcntl
import json
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus_tables import CorpusError, Substitution, Tree

Report = dict[str, Any]
DEPENDENCY = re.compile(r"(?P<repo>[^/]+/(?P<name>[^@]+))@(?P<revision>[^:]+):(?P<path>.+)")


def output_of(*command: str | Path, cwd: Path | None = None, given: bytes | None = None) -> bytes:
    result = subprocess.run(command, cwd=cwd, input=given, capture_output=True, check=False)
    if result.returncode:
        raise CorpusError(f"{command[0]} failed: {result.stderr.decode(errors='replace').strip()}")
    return result.stdout


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Rows, and whole runs, may share a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def configure(template: Path) -> None:
    """Makes a header from its template, with every option off."""
    text = re.sub(rb"(?m)^#\s*cmakedefine01 (\w+)", rb"#define \1 0", template.read_bytes())
    text = re.sub(rb"(?m)^#\s*cmakedefine .*", b"", text)
    template.with_suffix("").write_bytes(re.sub(rb"@\w+@|\$\{[\w:]+\}", b"0", text))


def substitute(root: Path, edit: Substitution) -> None:
    path = root / edit.file
    lines = path.read_bytes().split(b"\n")
    if not 0 < edit.line <= len(lines) or not re.search(edit.pattern.encode(), lines[edit.line - 1]):
        raise CorpusError(f"{edit.file}:{edit.line} does not match '{edit.pattern}'")
    lines[edit.line - 1] = re.sub(edit.pattern.encode(), edit.replacement.encode(), lines[edit.line - 1], count=1)
    path.write_bytes(b"\n".join(lines))


@dataclass(frozen=True)
class Workshop:
    tool: Path
    work: Path
    clones: Path | None  # the user's, which are only read
    remote: str
    timeout: int

    def clone(self, repo: str) -> Path:
        clone = (self.clones or self.work / "clones") / repo.replace("/", "+") / "repo"
        if self.clones and not clone.exists():
            raise CorpusError(f"there is no clone at {clone}")
        if not self.clones:
            with locked(clone.parent):
                if not clone.exists():
                    partial = clone.with_name("partial")
                    shutil.rmtree(partial, ignore_errors=True)
                    output_of("git", "clone", "--quiet", "--bare", "--", f"{self.remote.rstrip('/')}/{repo}", partial)
                    partial.rename(clone)
        return clone

    def git(self, repo: str, *arguments: str) -> bytes:
        return output_of("git", "-C", self.clone(repo), *arguments)

    def package(self, name: str) -> Path:
        """A Debian package, unpacked and not installed."""
        folder = self.work / "packages" / name
        with locked(folder):
            if not (folder / "files").exists():
                output_of("apt-get", "-qq", "download", name, cwd=folder)
                output_of("dpkg", "-x", next(folder.glob("*.deb")), folder / "partial")
                (folder / "partial").rename(folder / "files")
        return folder / "files"

    def extract(self, repo: str, revision: str, paths: list[str], root: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        output_of("tar", "-xC", root, given=self.git(repo, "archive", revision, *paths))
        for path in paths:
            if path.endswith(".in"):
                configure(root / path)

    def unpack(self, tree: Tree, root: Path) -> None:
        shutil.rmtree(root, ignore_errors=True)
        (root / "deps").mkdir(parents=True)
        own = []
        for word in tree.unpack:
            if word.startswith("+"):
                (root / word[1:]).parent.mkdir(parents=True, exist_ok=True)
                (root / word[1:]).touch()
            elif word.startswith("deb:"):
                (root / "deps" / word[4:]).symlink_to(self.package(word[4:]))
            elif other := DEPENDENCY.fullmatch(word):
                self.extract(other["repo"], other["revision"], [other["path"]], root / "deps" / other["name"])
            else:
                own.append(word)
        self.extract(tree.repo, tree.revision, own, root)
        for edit in tree.edits:
            substitute(root, edit)
        output_of("git", "init", "--quiet", root)  # cudavet looks for missing headers within the repository

    def write_launcher(self, tree: Tree, folder: Path) -> None:
        """`vet CUDAVET COMMAND...` runs any command of cudavet on the tree, with the row's paths and flags."""
        tail = shlex.join([f"--cache-dir={self.work / 'cache'}", "--config=none", *tree.check, "--", *tree.flags])
        (folder / "vet").write_text(
            '#!/bin/sh\ntool=$(realpath "$(command -v "$1")") && shift &&\n'
            f'    cd "$(dirname "$0")/tree" && exec "$tool" "$@" {tail}\n'
        )
        (folder / "vet").chmod(0o755)

    @contextlib.contextmanager
    def prepared(self, name: str, tree: Tree) -> Iterator[Path]:
        """The row's folder. Its tree is unpacked again only if it is gone, or the row has changed."""
        folder = self.work / "rows" / name
        stamp, contents = folder / "contents", repr((tree.repo, tree.revision, tree.unpack, tree.edits))
        with locked(folder):
            if not ((folder / "tree").exists() and stamp.exists() and stamp.read_text() == contents):
                stamp.unlink(missing_ok=True)
                self.unpack(tree, folder / "tree")
                stamp.write_text(contents)
            self.write_launcher(tree, folder)
            yield folder

    def report(self, name: str, tree: Tree) -> Report:
        with self.prepared(name, tree) as folder:
            output = folder / "report.json"
            output.unlink(missing_ok=True)
            command = ["timeout", str(self.timeout), str(folder / "vet"), str(self.tool), "check", "-j1", "--quiet"]
            result = subprocess.run([*command, "--format=json", f"--output={output}"], capture_output=True, check=False)
            if result.returncode == 124:
                raise CorpusError(f"the check took more than {self.timeout} s")
            if result.returncode not in (0, 1, 2) or not output.exists():
                said = result.stderr.decode(errors="replace").strip()
                raise CorpusError(f"cudavet ended with status {result.returncode}: {said}")
            report: Report = json.loads(output.read_bytes())
        if report["files"]["failed"]:
            raise CorpusError("; ".join(n["message"] for n in report["notices"] if n["kind"] == "failure"))
        return report
