"""The PTX that instructions.py tests: each form, the kinds of its operands, and its tolerance.

A form reads A, B, C and D and writes R. Each is a register of every width, so `A32` and `A64` hold
the same operand's low bits, and `Ap` is its lowest bit.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple


class Form(NamedTuple):
    code: str
    kinds: str  # of the operands, parted by spaces
    result: str = ""  # its float type, if it is compared as one
    error: float = 0  # relative
    floor: float = 0  # absolute


INTEGERS = ["s16", "u16", "s32", "u32", "s64", "u64"]
ROUNDINGS = ["rn", "rz", "rm", "rp"]
HALVES = ["f16", "f16x2", "bf16", "bf16x2"]
ORDERS = ["eq", "ne", "lt", "le", "gt", "ge"]


def width(kind: str) -> str:
    """The suffix of the register that holds a kind."""
    if kind in ("pred", "bit"):
        return "p"
    if kind in ("count", "lane", "tf32") or kind.endswith("16x2"):
        return "32"
    return next((bits for bits in ("64", "32") if bits in kind), "16")


def plain(opcode: str, result: str, *kinds: str, error: float = 0, floor: float = 0) -> Form:
    sources = "".join(f", {name}{width(kind)}" for name, kind in zip("ABCD", kinds))
    return Form(f"{opcode} R{width(result)}{sources};", " ".join(kinds), result if error or result == "f64" else "", error, floor)


def same(opcode: str, kind: str, count: int, error: float = 0, floor: float = 0) -> Form:
    return plain(f"{opcode}.{kind}", kind, *[kind] * count, error=error, floor=floor)


def integers() -> Iterator[Form]:
    for kind in INTEGERS:
        for opcode in ("add", "sub", "mul.lo", "mul.hi", "div", "rem", "min", "max"):
            yield same(opcode, kind, 2)
        yield from (same(opcode, kind, 3) for opcode in ("mad.lo", "mad.hi", "sad"))
        yield plain(f"shr.{kind}", kind, kind, "count")
        yield from (plain(f"setp.{order}.{kind}", "pred", kind, kind) for order in ORDERS)
        if "64" not in kind:
            wide = "b32" if "16" in kind else "b64"
            yield plain(f"mul.wide.{kind}", wide, kind, kind)
            yield plain(f"mad.wide.{kind}", wide, kind, kind, wide)
        if kind[0] == "s":
            yield from (same(opcode, kind, 1) for opcode in ("abs", "neg"))
        if "16" not in kind:
            yield from (plain(f"bfind{mode}.{kind}", "u32", kind) for mode in ("", ".shiftamt"))
            yield plain(f"bfe.{kind}", kind, kind, "count", "count")
    for kind, half in product(("s32", "u32"), ("lo", "hi")):
        yield from (same(f"mul24.{half}", kind, 2), same(f"mad24.{half}", kind, 3))
        for other in ("s32", "u32"):
            yield plain(f"dp2a.{half}.{kind}.{other}", kind, kind, kind, kind)
            yield plain(f"dp4a.{kind}.{other}", kind, kind, kind, kind)
    for opcode, count in (("add.sat", 2), ("sub.sat", 2), ("mad.hi.sat", 3), ("min.relu", 2), ("max.relu", 2)):
        yield same(opcode, "s32", count)
    for opcode, kind in product(("add", "min", "max"), ("s16x2", "u16x2")):
        yield same(opcode, kind, 2)
    for bits, first, second in product(("32", "64"), ("add.cc", "sub.cc"), ("addc", "subc")):
        yield Form(f"{first}.u{bits} R{bits}, A{bits}, B{bits}; {second}.cc.u{bits} R{bits}, C{bits}, R{bits}; "
                   f"{second}.u{bits} R{bits}, R{bits}, D{bits};", f"u{bits} " * 4)
    for bits in ("32", "64"):
        yield Form(f"mad.lo.cc.u{bits} R{bits}, A{bits}, B{bits}, C{bits}; madc.hi.cc.u{bits} R{bits}, A{bits}, B{bits}, R{bits}; "
                   f"addc.u{bits} R{bits}, R{bits}, 0;", f"u{bits} " * 3)


def bits() -> Iterator[Form]:
    for kind in ("b16", "b32", "b64", "pred"):
        yield from (same(opcode, kind, 2) for opcode in ("and", "or", "xor"))
        yield same("not", kind, 1)
        if kind != "pred":
            yield from (same("cnot", kind, 1), plain(f"shl.{kind}", kind, kind, "count"))
            yield plain(f"selp.{kind}", kind, kind, kind, "pred")
            yield from (plain(f"slct.{kind}.{test}", kind, kind, kind, test) for test in ("s32", "f32"))
    for kind in ("b32", "b64"):
        yield from (plain(f"{opcode}.{kind}", "u32", kind) for opcode in ("popc", "clz"))
        yield from (same("brev", kind, 1), plain(f"bfi.{kind}", kind, kind, kind, "count", "count"))
    for mode in ("clamp", "wrap"):
        yield from (plain(f"shf.{way}.{mode}.b32", "b32", "b32", "b32", "count") for way in "lr")
        yield from (plain(f"szext.{mode}.{kind}", kind, kind, "count") for kind in ("s32", "u32"))
        yield plain(f"bmsk.{mode}.b32", "b32", "count", "count")
    for mode in ("", ".f4e", ".b4e", ".rc8", ".ecl", ".ecr", ".rc16"):
        yield plain(f"prmt.b32{mode}", "b32", "b32", "b32", "b32")
    yield from (Form(f"lop3.b32 R32, A32, B32, C32, {table};", "b32 b32 b32") for table in (0x96, 0xE8, 0x1B))
    yield Form("sub.s32 C32, C32, 16; fns.b32 R32, A32, B32, C32;", "b32 lane lane")
    yield Form("mov.b64 R64, {A32, B32}; mov.b32 R32, {C16, D16};", "b32 b32 b16 b16")
    yield Form("mov.b64 {_, R32}, A64; mov.b32 {_, R16}, B32; mov.b64 R64, {A16, B16, C16, D16};", "b64 b32 b16 b16")
    for opcode, parts, kind in product(("vadd", "vsub", "vabsdiff", "vmin", "vmax", "vavrg"), "24", ("s32", "u32")):
        for mode in ("", ".sat", ".add"):
            yield plain(f"{opcode}{parts}.{kind}.{kind}.{kind}{mode}", "b32", "b32", "b32", "b32")
    for order, parts in product(ORDERS, "24"):
        yield plain(f"vset{parts}.s32.u32.{order}", "b32", "b32", "b32", "b32")


def floats() -> Iterator[Form]:
    for kind, flush in (("f32", ""), ("f32", ".ftz"), ("f64", "")):
        for rounding in ROUNDINGS:
            for opcode, count in (("add", 2), ("sub", 2), ("mul", 2), ("div", 2), ("fma", 3), ("sqrt", 1), ("rcp", 1)):
                yield same(f"{opcode}.{rounding}{flush}", kind, count)
        yield from (same(opcode + flush, kind, count) for opcode, count in (("min", 2), ("max", 2), ("abs", 1), ("neg", 1)))
        for order in [*ORDERS, *(order + "u" for order in ORDERS), "num", "nan"]:
            yield plain(f"setp.{order}{flush}.{kind}", "pred", kind, kind)
    for kind in ("f32", "f64"):
        yield same("copysign", kind, 2)
        for test in ("finite", "infinite", "number", "notanumber", "normal", "subnormal"):
            yield plain(f"testp.{test}.{kind}", "pred", kind)
    for combine, result in product(("and", "or", "xor"), ("u32", "f32")):
        yield plain(f"set.lt.{combine}.{result}.f32", result, "f32", "f32", "pred")
        yield Form(f"setp.ge.{combine}.{result} Rp|Dp, A32, B32, !Cp; selp.b32 R32, 1, 0, Dp;", f"{result} {result} pred")
    yield from (same(opcode, "f32", count) for opcode, count in (("add.sat", 2), ("mul.sat", 2), ("fma.rn.sat", 3)))
    for kind in ["f32", *HALVES]:
        yield from (same(opcode + mode, kind, 2) for opcode in ("min", "max") for mode in (".NaN", ".xorsign.abs"))
    for kind in HALVES:
        for opcode, count in (("add.rn", 2), ("sub.rn", 2), ("mul.rn", 2), ("fma.rn", 3), ("fma.rn.relu", 3), ("min", 2), ("max", 2), ("neg", 1), ("abs", 1)):
            yield same(opcode, kind, count)
        if kind[0] == "f":
            yield from (same("add.sat", kind, 2), same("mul.ftz", kind, 2), same("fma.rn.ftz.sat", kind, 3))
        yield from (plain(f"set.{order}.{result}.{kind}", result, kind, kind) for order in ("lt", "geu") for result in (kind, "u32"))
    yield Form("setp.lt.f16x2 Rp|Dp, A32, B32; selp.b32 R32, 1, 0, Dp;", "f16x2 f16x2")


def approximations() -> Iterator[Form]:
    """The errors are those that the PTX manual states, with an ulp for our own rounding."""
    for flush in ("", ".ftz"):
        for opcode in ("rcp", "sqrt", "rsqrt", "ex2"):
            yield same(f"{opcode}.approx{flush}", "f32", 1, 2**-21, 2**-147)
        yield same(f"lg2.approx{flush}", "f32", 1, 2**-21, 2**-21)
        yield from (plain(f"{opcode}.approx{flush}.f32", "f32", "angle32", error=2**-21, floor=2**-20) for opcode in ("sin", "cos"))
        yield from (plain(f"div.{mode}{flush}.f32", "f32", "angle32", "angle32", error=2**-21) for mode in ("approx", "full"))
    yield same("tanh.approx", "f32", 1, 2**-11, 2**-147)
    yield from (same(opcode, "f16", 1, 2**-9, 2**-23) for opcode in ("ex2.approx", "tanh.approx"))
    yield from (same(opcode, "bf16", 1, 2**-6, 2**-125) for opcode in ("ex2.approx.ftz", "tanh.approx"))
    yield from (same(opcode, "f64", 1, 2**-18, 2**-1021) for opcode in ("rcp.approx.ftz", "rsqrt.approx.ftz", "rsqrt.approx"))


def conversions() -> Iterator[Form]:
    kinds = ["s8", "u8", *INTEGERS]
    for to, source in product(kinds, kinds):
        yield plain(f"cvt.{to}.{source}", to, source)
        to_bits, source_bits = int(to[1:]), int(source[1:])
        if to_bits < source_bits or (to[0] != source[0] and (to[0] == "u" or to_bits == source_bits)):
            yield plain(f"cvt.sat.{to}.{source}", to, source)
    for rounding, real in product(ROUNDINGS, ("f16", "bf16", "f32", "f64")):
        for kind in INTEGERS:
            yield from (plain(f"cvt.{rounding}.{real}.{kind}", real, kind), plain(f"cvt.{rounding}i.{kind}.{real}", kind, real))
        yield plain(f"cvt.{rounding}i.{real}.{real}", real, real)
    for rounding, (to, source) in product(ROUNDINGS, (("f32", "f64"), ("f16", "f32"), ("f16", "f64"), ("bf16", "f32"), ("bf16", "f64"))):
        yield plain(f"cvt.{rounding}.{to}.{source}", to, source)
    for opcode in ("f64.f32", "ftz.f64.f32", "f32.f16", "f64.f16", "f32.bf16", "sat.f32.f32", "ftz.f32.f32", "rn.ftz.f32.f64", "rmi.ftz.s32.f32",
                   "rzi.u8.f32", "rzi.s8.f32", "rn.relu.f16.f32", "rn.satfinite.f16.f32", "rn.tf32.f32", "rz.tf32.f32", "rna.tf32.f32"):
        yield plain(f"cvt.{opcode}", *opcode.split(".")[-2:])
    for opcode in ("rn.f16x2", "rz.bf16x2", "rn.relu.bf16x2", "rn.satfinite.e4m3x2", "rn.satfinite.e5m2x2"):
        yield plain(f"cvt.{opcode}.f32", opcode.split(".")[-1], "f32", "f32")
    for small in ("e4m3x2", "e5m2x2"):
        yield from (plain(f"cvt.rn.f16x2.{small}", "f16x2", "b16"), plain(f"cvt.rn.satfinite.{small}.f16x2", "b16", "f16x2"))
    yield from (plain(f"cvt.pack.sat.{to}.s32", "b32", "s32", "s32") for to in ("s16", "u16"))
    yield from (plain(f"cvt.pack.sat.{to}.s32.b32", "b32", "s32", "s32", "b32") for to in ("s8", "u8", "s4"))


def atomics() -> Iterator[Form]:
    updates = [f"{opcode}.{kind}" for opcode in ("min", "max") for kind in ("s32", "u32", "s64", "u64")]
    updates += ["add.u32", "add.u64", "add.f32", "add.f64", "inc.u32", "dec.u32", "and.b32", "or.b64", "xor.b32", "exch.b64", "cas.b32",
                "cas.b16", "add.noftz.f16", "add.noftz.f16x2", "add.noftz.bf16"]
    for update, (space, cell) in product(updates, (("global", "out"), ("shared", "mine"))):
        kind = update.split(".")[-1]
        if (space, kind) == ("shared", "f16x2"):
            continue  # an H200 with driver 580 left the upper half unchanged, which PTX does not allow
        size, more = width(kind), f", C{width(kind)}" * update.startswith("cas")
        yield Form(f"st.{space}.b{size} [{cell}], A{size}; atom.{space}.{update} D{size}, [{cell}], B{size}{more}; "
                   f"ld.{space}.b{size} R{size}, [{cell}];", f"{kind} " * 3, "f64" * (kind == "f64"))


def warps() -> Iterator[Form]:
    for mode, limit in product(("up", "down", "bfly", "idx"), (0, 31, 0x181F, 0x1000)):
        yield Form(f"shfl.sync.{mode}.b32 R32|Rp, A32, B32, {limit}, -1;", "b32 lane")
    yield Form("@Cp bra OTHER; shfl.sync.bfly.b32 R32, A32, 5, 31, -1; bra DONE; OTHER: shfl.sync.bfly.b32 R32, B32, 5, 31, -1; DONE:", "b32 b32 pred")
    split = "vote.sync.ballot.b32 D32, Bp, -1; @!Bp not.b32 D32, D32; "  # two groups, each with its own mask
    yield from (Form(split + f"vote.sync.{mode}.pred Rp, Ap, D32;", "pred pred") for mode in ("all", "any", "uni"))
    yield Form(split + "vote.sync.ballot.b32 R32, !Ap, D32;", "pred pred")
    yield from (Form(split + f"match.any.sync.b{size} R32, A{size}, D32;", "lane pred") for size in (32, 64))
    yield Form(split + "match.all.sync.b32 R32|Rp, A32, D32;", "bit pred")
    for update in ("add.s32", "min.s32", "max.u32", "and.b32", "or.b32", "xor.b32"):
        yield Form(split + f"redux.sync.{update} R32, A32, D32;", "b32 pred")
    yield Form("bar.red.popc.u32 R32, 0, Ap; bar.red.or.pred Rp, 1, !Ap;", "pred")
    yield Form("elect.sync R32|Rp, -1;", "b32")


def registers(name: str, count: int, first: int = 0) -> str:
    return "{" + ", ".join(f"{name}{first + i}" for i in range(count)) + "}"


def digest(count: int, name: str = "w", size: int = 32) -> str:
    return "".join(f" mad.lo.u{size} R{size}, R{size}, 31, {name}{i};" for i in range(count))


def matrices() -> Iterator[Form]:
    """The operands are small whole numbers, so that every sum is exact."""
    spread = "".join(f"mov.b64 {{w{8 + 2 * i}, w{9 + 2 * i}}}, {name}64; " for i, name in enumerate("ABCD"))
    for shape, result, kind, a, b, c in (
        ("m16n8k16", "f32", "f16", 4, 2, 4), ("m16n8k8", "f16", "f16", 2, 1, 2), ("m16n8k16", "f32", "bf16", 4, 2, 4),
        ("m16n8k8", "f32", "tf32", 4, 2, 4), ("m16n8k4", "f32", "tf32", 2, 1, 4), ("m8n8k16", "s32", "s8", 1, 1, 2),
        ("m16n8k32", "s32", "u8", 4, 2, 4), ("m16n8k64", "s32", "s4", 4, 2, 4), ("m16n8k32", "f32", "e4m3", 4, 2, 4)):
        data = "b64" if result == "s32" else f"whole_{kind}"
        yield Form(f"{spread}mma.sync.aligned.{shape}.row.col.{result}.{kind}.{kind}.{result} {registers('w', c)}, {registers('w', a, 8)}, "
                   f"{registers('w', b, 12)}, {{{', '.join(['w14', 'w15', 'w15', 'w14'][:c])}}};{digest(c)}",
                   f"{data} {data} {data} " + ("b64" if result == "s32" else f"whole_{result}"))
    yield Form("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {R64, D64}, {A64}, {B64}, {C64, D64}; xor.b64 R64, R64, D64;", "whole_f64 " * 4)
    for (shape, kind, a, b), order in product((("m16n16k16", "f16", 8, 8), ("m32n8k16", "bf16", 8, 2), ("m8n32k16", "s8", 1, 4), ("m16n16k8", "tf32", 4, 4)), ("row", "col")):
        result = "s32" if kind == "s8" else "f32"
        types = "f32.f32" if kind == "f16" else f"{result}.{kind}.{kind}.{result}"
        data = "b64" if kind == "s8" else f"whole_{kind}"
        yield Form(f"wmma.load.a.sync.aligned.{order}.{shape}.global.{kind} {registers('w', a, 8)}, [in], {16 if kind == 'tf32' else 32}; "
                   f"wmma.load.b.sync.aligned.{order}.{shape}.global.{kind} {registers('w', b, 16)}, [in+2048], {16 if kind == 'tf32' else 32}; "
                   f"wmma.load.c.sync.aligned.{order}.{shape}.global.{result} {registers('w', 8)}, [in+4096]; "
                   f"wmma.mma.sync.aligned.{order}.{order}.{shape}.{types} {registers('w', 8)}, {registers('w', a, 8)}, {registers('w', b, 16)}, {registers('w', 8)}; "
                   f"wmma.store.d.sync.aligned.{order}.{shape}.shared.{result} [pad], {registers('w', 8)}; bar.sync 0; "
                   "sub.u32 D32, mine, base; shr.u32 D32, D32, 2; add.u32 D32, D32, base; ld.shared.b32 R32, [D32];",
                   f"{data} {data} " + ("b64" if kind == "s8" else "whole_f32"))
    for count, turn in product((1, 2, 4), ("", ".trans")):
        yield Form(f"st.shared.v2.b64 [mine], {{A64, B64}}; bar.sync 0; ldmatrix.sync.aligned.m8n8.x{count}{turn}.shared.b16 {registers('w', count)}, [mine];{digest(count)}", "b64 b64")
    yield Form(f"{spread}stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [mine], {registers('w', 4, 8)}; bar.sync 0; ld.shared.b64 R64, [mine+8];", "b64 b64")
    yield Form("movmatrix.sync.aligned.m8n8.trans.b16 R32, A32;", "b32")


FORMS = list({form.code: form for group in (integers, bits, floats, approximations, conversions, atomics, warps, matrices) for form in group()}.values())
