"""Puts one certain bug into each of many generated projects, and disguises it at random."""

import argparse
import collections
import json
import random
import subprocess
import sys
from pathlib import Path

BUGS = {
    "double-free": "{ok}(cudaMalloc((void **)&p, 4));\n{noise}\n{free};\n{noise}\n{free};",
    "use-after-free": "{ok}(cudaMalloc((void **)&p, 4));\n{free};\n{noise}\n{ok}(cudaMemset(p, 0, 4));",
    "mismatched-free": "{ok}(cudaMallocHost((void **)&p, 4));\n{noise}\n{free};",
    "size-overrun": "{ok}(cudaMalloc((void **)&p, 4));\n{noise}\n{ok}(cudaMemset(p, 0, 8));\n{free};",
}
CHECKS = ["MUST", "(void)", "UNKNOWN_CHECK", "unknown_check"]
FREES = ["{ok}(cudaFree(p))", "give(p)", "GIVE(p)", "Pool::give(p)"]
NOISE = ["", "", "", 'LOG("here");', 'LOG(INFO) << "here";', "unknown::Timer timer;", 'if (flag) log_it("here");',
         "unknown_t value = 3;", "flag += UNKNOWN_STEP;", "/* threadprivate */", "ANNOTATE(flag)"]
HOSTS = [
    "void f(int flag) {{ {body} }}",
    "LIB_API void LIB_CALL f(int flag) {{ {body} }}",
    "lib_api void f(int flag) {{ {body} }}",
    "class LIB_API C {{ public: void f(int flag) {{ {body} }} }};",
    "class lib_api C {{ public: void f(int flag) {{ {body} }} }};",
    "struct C : Unknown {{ void f(int flag) override {{ {body} }} }};",
    "struct C {{ Unknown u; void f(int flag) const LIB_NOEXCEPT {{ {body} }} }};",
    "struct C {{ C(int flag) : Unknown(flag) {{ {body} }} }};",
    "unknown::Status Unknown::f(int flag) {{ {body} }}",
    "unknown::Status f(const unknown::Args<int> &a, int flag) {{ {body} }}",
    "template <class T> void f(T flag) {{ {body} }}",
    "template <class T> struct C {{ void f(int flag) {{ {body} }} }};",
    "template <class T> void f(typename T::Flag flag) {{ {body} }}",
    "template <> void Unknown<int>::f(int flag) {{ {body} }}",
    "TEST_CASE(suite, name) {{ int flag = 0; {body} }}",
    "void f(int flag) {{ UNKNOWN_DISPATCH(flag, [&] {{ {body} }}); }}",
    "void f(int flag) {{ unknown::each([&](auto item) {{ {body} }}); }}",
    "void f(int flag) {{ FOR_EACH(item) {{ {body} }} }}",
    "void f(int flag) {{ for (auto &item : unknown_list) {{ {body} }} }}",
    "void f(int flag) {{ if (unknown::enabled<Unknown>()) {{ {body} }} }}",
    "void f(int flag) {{ switch (UNKNOWN_MODE) {{ case UNKNOWN_FAST: {{ {body} }} }} }}",
    "void f(int flag) {{ try {{ {body} }} catch (const Unknown &) {{}} }}",
    "auto f = [](int flag) {{ {body} }};",
    "#define DEFINE(name) struct LIB_##name C {{ void f(int flag) {{ {line} }} }};\nDEFINE(API)",
]
SCOPES = ["{}", "{}", "namespace a LIB_HIDDEN {{\n{}\n}}", "LIB_BEGIN\n{}\nLIB_END", 'extern "C++" {{\n{}\n}}',
          "lib_namespace(a) {{\n{}\n}}", "namespace a::b {{\n{}\n}}"]
GUARDS = ["{}", "{}", "{}", "#ifdef WITH_CUDA\n{}\n#endif", "#if defined(__NVCC__) || defined(__HIPCC__)\n{}\n#endif",
          "#if LIB_VERSION >= 3\n{}\n#endif", "#if LIB_HAS(pools)\n{}\n#endif", "#ifndef BACKEND\n#error no backend\n#else\n{}\n#endif",
          "/* never closed\n{}", "#ifdef UNKNOWN\n{}"]
ENCODINGS = ["utf-8"] * 6 + ["utf-8-sig", "latin-1", "utf-16", "utf-16-be"]
PRELUDE = """#include <cuda_runtime.h>
#include <stdlib.h>
#include "generated/config.h"
#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
#define GIVE(p) MUST(cudaFree(p))
inline void give(void *p) { MUST(cudaFree(p)); }
struct Pool { static void give(void *p) { ::give(p); } };
"""


def write_project(folder, generator):
    def choose(options):
        """The first of each list is the plain one. With every disguise at once, little would be found."""
        return generator.choice(options) if generator.random() < 0.5 else options[0]

    rule = generator.choice(sorted(BUGS))
    ok = choose(CHECKS)
    body = "float *p;\n" + BUGS[rule].format(ok=ok, free=choose(FREES).format(ok=ok), noise=choose(NOISE))
    code = choose(HOSTS).format(body="\n" + body + "\n", line=body.replace("\n", " "))
    code = '#include "prelude.h"\n// \xe9t\xe9\n' + choose(GUARDS).format(choose(SCOPES).format(code)) + "\n"
    (folder / ".git").mkdir(parents=True)
    (folder / "prelude.h").write_text(PRELUDE)
    (folder / "other.cpp").write_text("#include <cuda_runtime.h>\nint other() { return cudaDeviceSynchronize(); }\n")
    name = choose(["a.cu", "a.cpp", "A.CU", "a.cuh", "included.hpp"])
    (folder / name).write_text(code, choose(ENCODINGS), newline=choose(["\n", "\r\n"]))
    if name == "included.hpp":
        (folder / "user.cpp").write_text('#include "included.hpp"\n')
    return rule


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cudavet")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    outcomes = collections.Counter()
    for seed in range(options.seed, options.seed + options.count):
        folder = options.folder / str(seed)
        rule = write_project(folder, random.Random(seed))
        command = [options.cudavet, "check", "--cuda-path=none", "--strict", "--format=json", "."]
        result = subprocess.run(command, cwd=folder, capture_output=True)
        report = json.loads(result.stdout)
        found = any(finding["rule"] == rule for finding in report["findings"])
        outcome = "found" if found else "said so" if result.returncode == 2 else "silent"
        outcomes[outcome] += 1
        if outcome == "silent":
            print(f"{folder}: {rule} is missed without a word")
    print(dict(outcomes))
    return outcomes["silent"] or 4 * outcomes["found"] < options.count


sys.exit(main())
