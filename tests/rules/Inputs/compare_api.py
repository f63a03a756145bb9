"""compare_api.py LIST_API INCLUDE EXPORTS EMULATOR: the API table's roles fit the parameters that
CUDA's headers declare, and the flags have the headers' values. Every runtime and driver function that
is declared or exported has a row, and the emulator handles only functions that are exported."""

import re
import subprocess
import sys
from pathlib import Path

HEADERS = """cuda.h cuda_runtime_api.h cuda_profiler_api.h cublas_v2.h cublasLt.h cufft.h curand.h
    cusparse.h cusolverDn.h cusolverSp.h nvrtc.h cudnn.h nccl.h cudaProfiler.h cublasXt.h cufftXt.h
    cusolverRf.h cusolverMg.h""".split()
FITS = {
    "any": r"",
    "out": r"^(?!const).*[*\[]|\*\*",
    "number": r"^(size_t|int) ",
    "flags": r"^unsigned",
    "direction": r"cudaMemcpyKind",
    "written": r"^(?!const)([\w ]+\*|CUdeviceptr )",
    "read": r"^const \w+ ?\*|^CUdeviceptr src",
    "array": r"[Aa]rray",
    "pitch": r"[Pp]itch",
    "owner": r"^int \w+Device|^CUcontext",
    "memory": r"void ?\*|^CUdeviceptr ",
    "symbol": r"symbol$",
    "stream": r"^(cudaStream_t|CUstream) ",
    "event": r"^(cudaEvent_t|CUevent) ",
    "context": r"^CUcontext ",
    "device": r"^(int|CUdevice) ",
    "pointer": r"[*\[]",
    "dim3": r"^dim3 ",
    "shared": r"sharedMem",
    "graph": r"^(cudaGraph(Exec)?_t|CUgraph(Exec)?) ",
    "node": r"[Gg]raphNode",
    "pool": r"[Pp]ool",
    "params": r"^void ?\* ?\*",
}
# Their last role belongs to a C++ overload, or to a later version.
LONGER = {"cudaMallocHost", "cudaEventCreate", "cuCtxGetDevice", "cuCtxSynchronize"}
# Removed from the toolkit, C++ only, or in headers that need OpenGL or clash with cublas_v2.h.
ELSEWHERE = re.compile(
    r"cudaThread|cudaSetDouble|cudaLaunchCooperativeKernelMultiDevice|cudaLaunchKernelEx$|cuda(Push|Pop)CallConfiguration"
    r"|cu\w*(GL|Egl|VDPAU)|cublas(Init|Shutdown|GetError|Alloc|Free)$"
)

include = Path(sys.argv[2])
present = [header for header in HEADERS if (include / header).exists()]
includes = "".join(f"#include <{header}>\n" for header in present)
table = [line.split() for line in subprocess.check_output([sys.argv[1]], text=True).splitlines()]
functions = [(name, roles) for kind, name, *roles in table if kind == "function"]
compiler = ["cc", "-w", f"-I{include}", "-xc", "-"]

assertions = "".join(f'_Static_assert({name} == {rest[0]}, "{name}");\n' for kind, name, *rest in table if kind == "flag")
subprocess.run([*compiler, "-fsyntax-only"], input=includes + assertions, text=True, check=True)

probes = "".join(f"@ {name}\n" for name, _ in functions)
text = subprocess.check_output([*compiler, "-E", "-P"], input=includes + probes, text=True)
declared = dict(re.findall(r"\b((?:cu|nccl|nvrtc)\w+)\s*\(([^()]*)\)\s*;", text))
libraries = {re.match(r"cuda|cu[a-z]*|nccl|nvrtc", name)[0] for name in declared}

problems, compared = [], 0
for (name, roles), expanded in zip(functions, re.findall(r"^@ (\w+)", text, re.M)):
    if expanded not in declared:
        if re.match(r"cuda|cu[a-z]*|nccl|nvrtc", name)[0] in libraries and not ELSEWHERE.match(name):
            problems.append(f"{name} is not declared")
        continue
    parameters = [" ".join(p.split()) for p in declared[expanded].split(",") if p.strip() not in ("", "void")]
    if "rest" in roles:
        at = roles.index("rest")
        roles[at : at + 1] = ["any"] * (len(parameters) - len(roles) + 1)
    if len(roles) != len(parameters) and not (name in LONGER and len(roles) == len(parameters) + 1):
        problems.append(f"{name} has {len(roles)} roles for {parameters}")
    problems += [f"{name}: '{p}' is no {role}" for role, p in zip(roles, parameters) if not re.search(FITS[role], p)]
    compared += 1
assert compared > 1000, compared


def plain(symbol: str) -> str:
    return re.sub(r"^__|(_v\d)?(_pt(sz|ds))?$", "", symbol)


def symbols(text: str) -> set[str]:
    return set(re.findall(r"\b(?:__)?cu(?:da|blas)?[A-Z]\w+", text))


rows = {name for name, _ in functions}
exports = symbols("".join(path.read_text() for path in Path(sys.argv[3]).glob("*.def")))
core = {name for name in exports | declared.keys() if re.match(r"cu(da)?(?!Cimag|Creal)[A-Z]", name)}
problems += [f"{name} has no row" for name in sorted(core) if plain(name) not in rows]
problems += [f"{name} is not exported" for name in sorted(core - exports)]

sources = "".join(path.read_text() for path in Path(sys.argv[4]).glob("*.c"))
handled = symbols(" ".join(re.findall(r"HANDLER\(([^()]*)\)", sources)))
assert len(handled) > 300, handled
problems += [f"{name} is handled, but not exported" for name in sorted(handled - exports - set(map(plain, exports)))]
sys.exit("\n".join(problems) or None)
