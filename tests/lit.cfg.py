# Every subfolder is a suite. Run one with: lit -v build/tests/FOLDER
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

tests = Path(__file__).parent
build = Path(config.build_root)

config.name = "cudavet"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".test"]
config.excludes = ["Inputs", "unit", "tools", "fuzz"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "tests")

environment = config.environment
environment["PATH"] = os.pathsep.join([str(build / "bin"), config.llvm_tools, environment["PATH"]])
environment["XDG_CACHE_HOME"] = str(build / "tests" / "cache")
environment["PYTHONDONTWRITEBYTECODE"] = "1"

for name, path in {
    "%cudavet": build / "bin" / "cudavet",
    "%bundled": build / "share" / "cudavet" / "include",
    "%testdata": tests.parent / "testdata",
    "%root": tests.parent,
    "%build": build,
    "%cmake": config.cmake,
    "%python": sys.executable,
}.items():
    config.substitutions.append((name + r"\b", shlex.quote(str(path))))

# A test that says "REQUIRES: nvcc" is listed as unsupported where that program is missing.
for program in "nvcc clang++ nvim git bear ninja make actionlint pre-commit dpkg-shlibdeps file man zsh fish".split():
    if shutil.which(program, path=environment["PATH"]):
        config.available_features.add(program)
config.available_features.update(f"sanitize-{name}" for name in config.sanitizers.split(",") if name)

if nvcc := shutil.which("nvcc", path=environment["PATH"]):
    config.substitutions.append((r"%toolkit\b", shlex.quote(str(Path(nvcc).resolve().parents[1]))))
    release = re.search(r"release (\d+)", subprocess.check_output([nvcc, "--version"], text=True))
    config.available_features.add(f"cuda-{release[1]}")
