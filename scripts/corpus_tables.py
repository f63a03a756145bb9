"""Reads the tables of scripts/corpus, and their recorded state. docs/corpus.md has the formats."""

import csv
import re
import shlex
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path


class CorpusError(Exception):
    """A fault in a table, a clone or a check, worded for the user."""


@dataclass(frozen=True)
class Substitution:
    """Replaces the first match of a regular expression in one line."""

    file: str
    line: int
    pattern: str
    replacement: str


@dataclass(frozen=True)
class Tree:
    """Some paths of a repository at one revision, and how to check them."""

    repo: str
    revision: str
    unpack: tuple[str, ...]
    check: tuple[str, ...]
    flags: tuple[str, ...]
    edits: tuple[Substitution, ...] = ()


@dataclass(frozen=True)
class Project:
    name: str
    tree: Tree


@dataclass(frozen=True)
class Fix:
    name: str
    tree: Tree  # after the fix
    rule: str
    file: str
    line: int  # before the fix


@dataclass(frozen=True)
class Seed:
    name: str
    tree: Tree  # before the edits
    rule: str
    edits: tuple[Substitution, ...]


Row = Project | Fix | Seed
State = dict[str, list[str]]  # the lines recorded for each row's name


def read_edits(file: str, text: str) -> tuple[Substitution, ...]:
    words = shlex.split(text)
    if not words or len(words) % 3:
        raise ValueError("an edit is a line, a pattern and a replacement")
    return tuple(Substitution(file, int(words[i]), words[i + 1], words[i + 2]) for i in range(0, len(words), 3))


def read_row(cells: dict[str, str]) -> Row:
    commit = cells.get("fix commit") or cells["commit"]
    unpack, check, flags = (tuple(shlex.split(cells[name])) for name in ("paths to unpack", "paths to check", "flags"))
    tree = Tree(cells["repo"], commit, unpack, check, flags)
    if "fix commit" in cells:
        name = f"{Path(tree.repo).name}-{commit[:7]}"
        return Fix(name, tree, cells["rule expected"], cells["file"], int(cells["line in the parent"]))
    if not re.fullmatch(r"\w[\w.-]*", cells["name"]):
        raise ValueError("a name is made of letters, digits, dots and hyphens")
    if "edits" in cells:
        return Seed(cells["name"], tree, cells["rule expected"], read_edits(cells["file"], cells["edits"]))
    return Project(cells["name"], tree)


def read_table(path: Path) -> list[Row]:
    rows: dict[str, Row] = {}
    with path.open(newline="", encoding="utf-8-sig") as file:
        reader = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        for cells in reader:
            try:
                if None in cells or None in cells.values():
                    raise ValueError("the row and the heading differ in their number of columns")
                row = read_row(cells)
                if rows.setdefault(row.name, row) is not row:
                    raise ValueError(f"a second row is named {row.name}")
            except KeyError as column:
                raise CorpusError(f"{path}: there is no column {column}") from None
            except ValueError as error:
                raise CorpusError(f"{path}:{reader.line_num}: {error}") from None
    return list(rows.values())


def read_state(table: Path) -> State:
    path, state = table.with_suffix(".expected"), defaultdict(list)
    for line in path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []:
        name, _, fact = line.partition("\t")
        state[name].append(fact)
    return dict(state)


def write_state(table: Path, rows: list[Row], state: State) -> None:
    lines = [f"{row.name}\t{fact}\n" for row in rows for fact in state.get(row.name, [])]
    table.with_suffix(".expected").write_text("".join(lines), encoding="utf-8")
