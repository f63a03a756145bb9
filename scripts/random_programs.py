"""Random CUDA host programs in C. Each is built right, from resources whose use is nested inside
their lifetime, and may then be damaged by the slips that people make."""

import copy
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

SWITCHES = 2  # branches depend on this many bits of input, and a run tries every value
STREAM_FLAGS = ["cudaStreamDefault", "cudaStreamNonBlocking"]

PRELUDE = """#include <cuda.h>
#include <cuda_runtime.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define REACHED() fprintf(stderr, "reached %s:%d\\n", __FILE__, __LINE__)
#define MUST(call) do { REACHED(); int e = (call); if (e != 0) _Exit(*cudaGetErrorName(e)); } while (0)
#define EMPTY_KERNEL ".version 7.0\\n.target sm_52\\n.address_size 64\\n.visible .entry tick() { ret; }"
#define ADDRESS(pointer) ((CUdeviceptr)(pointer))
"""

# Words that are easily written for one another.
SLIPS = [
    ("cudaFree(", "cudaFreeHost("),
    ("HostToDevice", "DeviceToHost"),
    ("cudaSetDevice(0)", "cudaSetDevice(1)"),
    ("cudaHostAllocMapped", "cudaHostAllocDefault"),
    ("cudaHostAllocPortable", "64"),
    ("256", "8192"),
    ("cudaHostUnregister(", "cudaFreeHost("),
    ("cuCtxSynchronize()", "cuCtxSetCurrent(NULL)"),
    ("cudaDeviceSynchronize()", "cudaDeviceReset()"),
    ("cudaStreamDefault", "cudaStreamNonBlocking"),
    (", 32, ", ", 0, "),
]


@dataclass
class Node:
    """A statement, or with a body a construct: helper, thread, or the head of an `if` or `for`."""

    text: str
    body: list["Node"] | None = None


@dataclass
class Program:
    storage: str  # where its variables live: local, global or heap
    fields: list[str] = field(default_factory=list)
    body: list[Node] = field(default_factory=list)


@dataclass(frozen=True)
class Scope:
    """What may be used at a point without fault."""

    depth: int = 0
    device: int = 0
    context: str = ""  # one that the program created, if that is current
    buffers: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    streams: tuple[str, ...] = ()
    events: tuple[str, ...] = ()


def must(*calls: str) -> list[Node]:
    return [Node(f"MUST({call});") for call in calls]


def plain(statement: str) -> list[Node]:
    return [Node(f"REACHED(); {statement};")]


class Writer:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.program = Program(rng.choice(["local", "global", "heap"]))

    def variable(self, kind: str) -> str:
        name = f"v{len(self.program.fields)}"
        self.program.fields.append(f"{kind} {name};")
        return f"s->{name}"

    def block(self, scope: Scope, **changes: object) -> list[Node]:
        scope = replace(scope, depth=scope.depth + 1, **changes)
        nested: list[Callable[[Scope], list[Node]]] = [
            self.buffer, self.buffer, self.host, self.host, self.stream, self.event,
            self.context, self.device, self.thread, self.control, self.control,
            self.pipeline, self.pipeline, self.module,
        ]
        nodes: list[Node] = []
        for _ in range(self.rng.choice([1, 1, 2])):
            deeper = self.rng.random() > (scope.depth - 2) / 5
            nodes += self.rng.choice(nested)(scope) if deeper else self.use(scope)
        return nodes

    def buffer(self, scope: Scope) -> list[Node]:
        name = self.variable("char *")
        pairs = [
            (f"cudaMalloc((void **)&{name}, 256)", f"cudaFree({name})"),
            (f"cuMemAlloc((CUdeviceptr *)&{name}, 256)", f"cuMemFree(ADDRESS({name}))"),
            (f"cudaMallocManaged((void **)&{name}, 256, cudaMemAttachGlobal)", f"cudaFree({name})"),
        ]
        pairs += [(f"cudaMallocAsync((void **)&{name}, 256, {s})", f"cudaFreeAsync({name}, {s})") for s in scope.streams]
        make, release = self.rng.choice(pairs)
        wait = must("cudaDeviceSynchronize()") if "Async" in make else []
        return must(make) + wait + self.block(scope, buffers=(*scope.buffers, name)) + must(release)

    def host(self, scope: Scope) -> list[Node]:
        name = self.variable("char *")
        flag = self.rng.choice(["cudaHostAllocDefault", "cudaHostAllocMapped", "cudaHostAllocPortable"])
        # A run can watch registered memory only where it fills whole pages.
        allocate, release = plain(f"{name} = aligned_alloc(4096, 4096)"), plain(f"free({name})")
        before, after = self.rng.choice([
            (allocate, release),
            (must(f"cudaHostAlloc((void **)&{name}, 256, {flag})"), must(f"cudaFreeHost({name})")),
            (must(f"cuMemAllocHost((void **)&{name}, 256)"), must(f"cuMemFreeHost({name})")),
            (allocate + must(f"cudaHostRegister({name}, 4096, 0)"), must(f"cudaHostUnregister({name})") + release),
        ])
        return before + self.block(scope, hosts=(*scope.hosts, name)) + after

    def stream(self, scope: Scope) -> list[Node]:
        name = self.variable("cudaStream_t")
        flag = self.rng.choice(STREAM_FLAGS)
        body = self.block(scope, streams=(*scope.streams, name))
        return must(f"cudaStreamCreateWithFlags(&{name}, {flag})") + body + must(f"cudaStreamDestroy({name})")

    def event(self, scope: Scope) -> list[Node]:
        name = self.variable("cudaEvent_t")
        body = self.block(scope, events=(*scope.events, name))
        return must(f"cudaEventCreate(&{name})") + body + must(f"cudaEventDestroy({name})")

    def transfer(self, buffer: str, host: str, stream: str) -> list[Node]:
        part = f"{buffer} + {self.rng.choice([0, 0, 64, 128])}"
        return must(self.rng.choice([
            f"cudaMemsetAsync({part}, 0, 128, {stream})",
            f"cudaMemcpyAsync({part}, {host}, 128, cudaMemcpyHostToDevice, {stream})",
            f"cudaMemcpyAsync({host}, {part}, 128, cudaMemcpyDeviceToHost, {stream})",
        ]))

    def stages(self, buffer: str, host: str, streams: list[str], event: str, captured: bool) -> list[Node]:
        """Work that passes from stream to stream in order, and ends in the first."""
        nodes, current = [], streams[0]
        for following in [*self.rng.choices(streams, k=self.rng.randint(1, 3)), streams[0]]:
            nodes += self.transfer(buffer, host, current)
            record = f"cudaEventRecord({event}, {current})"
            handovers = [must(record, f"cudaStreamWaitEvent({following}, {event}, 0)")]
            if not captured:
                handovers += [must(f"cudaStreamSynchronize({current})"), must(record, f"cudaEventSynchronize({event})")]
            nodes += self.rng.choice(handovers) if following != current else []
            current = following
        return nodes

    def pipeline(self, scope: Scope) -> list[Node]:
        """Several streams that share two buffers, directly or through a graph."""
        buffer, host, event = self.variable("char *"), self.variable("char *"), self.variable("cudaEvent_t")
        streams = [self.variable("cudaStream_t") for _ in range(self.rng.randint(2, 3))]
        before = must(f"cudaMalloc((void **)&{buffer}, 256)", f"cudaMallocHost((void **)&{host}, 256)", f"cudaEventCreate(&{event})")
        before += must(*(f"cudaStreamCreateWithFlags(&{s}, {self.rng.choice(STREAM_FLAGS)})" for s in streams))
        if self.rng.random() < 0.4:
            graph, instance = self.variable("cudaGraph_t"), self.variable("cudaGraphExec_t")
            work = must(f"cudaStreamBeginCapture({streams[0]}, cudaStreamCaptureModeGlobal)")
            work += self.stages(buffer, host, streams, event, captured=True)
            work += must(f"cudaStreamEndCapture({streams[0]}, &{graph})", f"cudaGraphInstantiate(&{instance}, {graph}, 0)")
            work += must(f"cudaGraphLaunch({instance}, {streams[1]})", f"cudaStreamSynchronize({streams[1]})")
            work += self.transfer(buffer, host, streams[0])
            work += must(f"cudaGraphExecDestroy({instance})", f"cudaGraphDestroy({graph})")
        else:
            work = self.stages(buffer, host, [*streams, "0"], event, captured=False)
        work += must(f"cudaStreamSynchronize({streams[0]})") + plain(f"s->sum += {host}[1]")
        after = must(*(f"cudaStreamDestroy({s})" for s in streams))
        return before + work + after + must(f"cudaEventDestroy({event})", f"cudaFreeHost({host})", f"cudaFree({buffer})")

    def module(self, scope: Scope) -> list[Node]:
        module, kernel = self.variable("CUmodule"), self.variable("CUfunction")
        stream = self.rng.choice([*scope.streams, "0"])
        return must(
            f"cuModuleLoadData(&{module}, EMPTY_KERNEL)",
            f'cuModuleGetFunction(&{kernel}, {module}, "tick")',
            f"cuLaunchKernel({kernel}, 1, 32, 1, 256, 1, 1, 0, {stream}, NULL, NULL)",
            "cuCtxSynchronize()",
            f"cuModuleUnload({module})",
        )

    def elsewhere(self, scope: Scope, device: int, context: str) -> list[Node]:
        """A block in another context, which now and then uses the outer one's resources."""
        start = scope if self.rng.random() < 0.2 else Scope(scope.depth)
        return self.block(start, device=device, context=context)

    def enter(self, scope: Scope) -> list[Node]:
        return must(f"cuCtxSetCurrent({scope.context})" if scope.context else f"cudaSetDevice({scope.device})")

    def context(self, scope: Scope) -> list[Node]:
        name, device = self.variable("CUcontext"), self.rng.randrange(2)
        body = self.elsewhere(scope, device, name)
        if self.rng.random() < 0.5:
            return must(f"cuCtxCreate(&{name}, NULL, 0, {device})") + body + must(f"cuCtxDestroy({name})")
        before = must(f"cuDevicePrimaryCtxRetain(&{name}, {device})", f"cuCtxPushCurrent({name})")
        return before + body + must("cuCtxPopCurrent(NULL)", f"cuDevicePrimaryCtxRelease({device})")

    def device(self, scope: Scope) -> list[Node]:
        other = 1 - scope.device
        return must(f"cudaSetDevice({other})") + self.elsewhere(scope, other, "") + self.enter(scope)

    def thread(self, scope: Scope) -> list[Node]:
        return [Node("thread", self.enter(scope) + self.block(scope))]

    def control(self, scope: Scope) -> list[Node]:
        bit = 1 << self.rng.randrange(SWITCHES)
        heads = ["helper", "helper", f"if (s->input & {bit})", f"if (!(s->input & {bit}))", "for (int i = 0; i < 2; i++)"]
        return [Node(self.rng.choice(heads), self.block(scope))]

    def use(self, scope: Scope) -> list[Node]:
        pick = self.rng.choice
        stream = pick([*scope.streams, "0"])
        waits = [must(f"cudaStreamSynchronize({stream})"), must("cudaDeviceSynchronize()")]
        waits += [must(f"cudaEventRecord({e}, {stream})", f"cudaEventSynchronize({e})") for e in scope.events]
        options = [must("cuCtxSynchronize()"), pick(waits)]
        if scope.buffers:
            buffer = pick(scope.buffers)
            options += [must(f"cudaMemset({buffer}, 0, 256)"), must(f"cuMemsetD8(ADDRESS({buffer}), 0, 256)")]
            options += [must(f"cudaMemcpy({buffer}, {pick(scope.buffers)} + 128, 64, cudaMemcpyDeviceToDevice)")]
        if scope.hosts:
            host = pick(scope.hosts)
            options += [plain(f"{host}[1] = 1")]
        if scope.buffers and scope.hosts:
            options += 2 * [
                must(f"cudaMemcpy({buffer}, {host}, 256, cudaMemcpyHostToDevice)"),
                must(f"cuMemcpyDtoH({host}, ADDRESS({buffer}), 256)"),
                must(f"cudaMemcpyAsync({host}, {buffer}, 256, cudaMemcpyDeviceToHost, {stream})")
                + pick(waits) + plain(f"s->sum += {host}[1]"),
            ]
        return copy.deepcopy(pick(options))


def positions(body: list[Node]) -> Iterator[tuple[list[Node], int]]:
    for index, node in enumerate(body):
        yield body, index
        yield from positions(node.body or [])


def damage(program: Program, rng: random.Random) -> None:
    body, index = rng.choice([(b, i) for b, i in positions(program.body) if b[i].body is None])
    node, slip = body[index], rng.choice(["drop", "drop", "repeat", "move", "word", "word", "variable", "branch"])
    words = [pair for a, b in SLIPS for pair in ((a, b), (b, a)) if pair[0] in node.text]
    pointers = [f"s->{f.split()[-1][:-1]}" for f in program.fields if f.startswith("char")]
    named = [name for name in pointers if any(name + end in node.text for end in ",)[ ")]
    if slip == "word" and words:
        node.text = node.text.replace(*rng.choice(words))
    elif slip == "variable" and named:
        old, new = rng.choice(named), rng.choice(pointers)
        for end in ",)[ ":
            node.text = node.text.replace(old + end, new + end)
    elif slip == "repeat":
        body.insert(rng.randint(index, len(body)), copy.copy(node))
    elif slip == "move":
        body.insert(rng.randrange(len(body)), body.pop(index))
    elif slip == "branch":
        body[index] = Node("if (s->input & 1)", [node])
    else:
        del body[index]


def generate(seed: int) -> Program:
    rng = random.Random(seed)
    writer = Writer(rng)
    writer.program.body = must("cuInit(0)", "cudaSetDevice(0)") + writer.block(Scope())
    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        damage(writer.program, rng)
    return writer.program


def reductions(program: Program) -> Iterator[Program]:
    """Every program that lacks one statement or construct, or one construct's wrapping."""
    for number, (body, index) in enumerate(positions(program.body)):
        for unwrap in [False, True] if body[index].body else [False]:
            smaller = copy.deepcopy(program)
            place, at = list(positions(smaller.body))[number]
            place[at : at + 1] = (place[at].body or []) if unwrap else []
            yield smaller


def render(program: Program, name: str) -> str:
    """The source. Its names, `main` aside, begin with `name`, so that many can be built as one."""
    functions: list[str] = []

    def statements(body: list[Node], indent: str) -> str:
        return "".join(f"{indent}{statement(node, indent)}\n" for node in body)

    def statement(node: Node, indent: str) -> str:
        if node.body is None:
            return node.text
        if node.text not in ("helper", "thread"):
            return f"{node.text} {{\n{statements(node.body, indent + '    ')}{indent}}}"
        inner = statements(node.body, "    ")
        function = f"{name}_{node.text}{len(functions)}"
        functions.append(f"static void *{function}(void *state)\n{{\n    struct {name} *s = state;\n{inner}    return s;\n}}\n\n")
        if node.text == "helper":
            return f"{function}(s);"
        return f"{{ pthread_t t; pthread_create(&t, NULL, {function}, s); pthread_join(t, NULL); }}"

    main = statements(program.body, "    ")
    fields = " ".join(f for f in program.fields if f.split()[-1][:-1] in main + "".join(functions))
    state = {
        "local": f"struct {name} state = {{0}}, *s = &state;",
        "global": f"static struct {name} state; struct {name} *s = &state;",
        "heap": f"struct {name} *s = calloc(1, sizeof *s);",
    }[program.storage]
    return (
        f"{PRELUDE}\nstruct {name} {{ int input, sum; {fields} }};\n\n{''.join(functions)}"
        f"int main(int argc, char **argv)\n{{\n    {state}\n    s->input = argc - 1;\n{main}    return 0;\n}}\n"
    )
