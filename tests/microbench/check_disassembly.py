"""Holds the suite's machine code against what its kernels declare, for each architecture built.

It is read, and also run by the executor.

Usage: check_disassembly.py PATH/TO/microbench PATH/TO/warpwise
"""
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

# The kinds that must match exactly. Everything else is declared as `integer` or `branches`.
KINDS = {
    "fp32": "FADD FMUL FFMA",
    "fp16": "HFMA2",
    "fp64": "DFMA",
    "special": "MUFU F2I",
    "tensor": "HMMA",
    "shuffles": "SHFL",
    "barriers": "BAR",
    "global_loads": "LDG",
    "global_stores": "STG",
    "global_reductions": "RED REDG",
    "shared_loads": "LDS",
    "shared_stores": "STS",
    "shared_atomics": "ATOMS",
    "spills": "LDL STL",
}
KIND_OF = {opcode: kind for kind, opcodes in KINDS.items() for opcode in opcodes.split()}
TOTAL_TOLERANCE = 0.25
RUN_TRAFFIC = "global_load_sectors", "global_store_sectors", "shared_load_wavefronts", "shared_store_wavefronts"
RUN_TOLERANCE = 0.02
# A declaration gives every warp each instruction of the code, and some warps pass these by.
DONE_BY_SOME_WARPS = {"histogram": {"global_reductions", "shared_loads"}, "reduction_block": {"global_stores"},
                      "scan": {"shared_load_wavefronts"}}
REGISTERS_A_BLOCK = 65536
INSTRUCTION = re.compile(r"/\*([0-9a-f]{4,})\*/\s+(?:@!?U?P\d+ )?([A-Z0-9_.]+) *([^;]*);")


@dataclass
class Instruction:
    opcode: str
    operands: list[str]
    depth: int

    @property
    def kind(self) -> str:
        if self.opcode.startswith("HFMA2") and self.operands[1:3] == ["-RZ", "RZ"]:
            return "other"  # the compiler's way to load a constant
        return KIND_OF.get(self.opcode.split(".")[0], "other")


@dataclass
class Declared:
    """One point's claims, by loop depth."""

    point: str
    function: str
    block: int
    passes: dict[int, float] = field(default_factory=dict)
    launch: list[str] = field(default_factory=list)
    counts: defaultdict[int, dict[str, float]] = field(default_factory=lambda: defaultdict(dict))

    @property
    def is_calibration(self) -> bool:
        return self.point.startswith("calibration/")


@dataclass
class Build:
    code: list[Instruction]
    registers: int
    stack_bytes: int
    text: str

    def in_loops(self, kind: str) -> list[Instruction]:
        return [each for each in self.code if each.kind == kind and each.depth > 0]


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def parse_code(listing: str) -> list[Instruction]:
    """Up to the last exit: what follows is padding, and paths for warps that have diverged."""
    rows = [(int(at, 16), opcode, rest) for at, opcode, rest in INSTRUCTION.findall(listing)]
    end = max(place for place, row in enumerate(rows) if row[1] == "EXIT") + 1
    if rows[end][1] == "BRA" and int(rows[end][2], 16) < rows[end][0]:
        end += 1  # a loop that ends in "exit if done, else go round"
    rows = [row for row in rows[:end] if row[1] != "NOP"]
    jumps = [(int(rest.split("0x")[-1], 16), at) for at, op, rest in rows if op.startswith("BRA")]
    return [
        Instruction(
            opcode,
            [operand.strip().removesuffix(".reuse") for operand in rest.split(",")],
            sum(first <= at <= last for first, last in jumps),
        )
        for at, opcode, rest in rows
    ]


def builds_of(program: str, architecture: str) -> dict[str, Build]:
    usage = output_of("cuobjdump", "-res-usage", "-arch", architecture, program)
    resources = {
        name: (int(registers), int(stack))
        for name, registers, stack in re.findall(r"Function (\w+):\s+REG:(\d+) STACK:(\d+)", usage)
    }
    listings = output_of("cuobjdump", "-sass", "-arch", architecture, program).split("Function : ")
    return {
        text.split()[0]: Build(parse_code(text), *resources[text.split()[0]], text)
        for text in listings[1:]
    }


def declarations_of(program: str, architecture: str) -> list[Declared]:
    points: dict[str, Declared] = {}
    for line in output_of(program, "--declare", architecture.removeprefix("sm_")).splitlines():
        if line.split()[2] == "launch":
            points[line.split()[0]].launch = line.split()[3:]
            continue
        point, function, block, depth, passes, key, count = line.split()
        declared = points.setdefault(point, Declared(point, function, int(block)))
        declared.passes[int(depth)] = float(passes)
        declared.counts[int(depth)][key] = float(count)
    return list(points.values())


def count_faults(declared: Declared, build: Build) -> Iterator[str]:
    """A loop that was removed, unrolled or emptied shows as a count at the wrong depth."""
    found = Counter((each.depth, each.kind) for each in build.code)
    if {depth for depth, _ in found} != set(declared.passes):
        yield f"{len(declared.passes) - 1} nested loops are declared, and the code differs"
        return
    # Only the loop of a calibration kernel matters, since a slope is taken.
    depths = [depth for depth in declared.passes if depth > 0 or not declared.is_calibration]
    for depth in depths:
        for kind in KINDS:
            stated = declared.counts[depth].get(kind, 0)
            if found[depth, kind] != stated:
                yield f"{kind} at depth {depth}: {found[depth, kind]}, declared {stated:g}"
    total = sum(declared.passes[each.depth] for each in build.code if each.depth in depths)
    stated = sum(declared.passes[at] * declared.counts[at]["instructions"] for at in depths)
    if abs(total - stated) > TOTAL_TOLERANCE * total:
        yield f"{total:g} instructions a warp, declared {stated:g}"


def run_faults(declared: Declared, build: Build, architecture: str, warpwise: str) -> Iterator[str]:
    """The executor's totals against the declared ones, but for addresses that come from data."""
    grid, block, smem, arguments, *totals = declared.launch
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as page:
        rows = re.findall(r"/\*([0-9a-f]{4,})\*/\s+([^;]*);", build.text)
        page.write('"Address","Source"\n' + "".join(f'"0x{at}","{text}"\n' for at, text in rows))
        page.flush()
        answer = output_of(warpwise, "import", "--json", "--source", page.name, "--gpu", architecture,
                           "--grid", grid, "--block", block, "--smem", smem, "--args", arguments)
    counts = json.loads(answer)[0]["counts"]
    # HFMA2 also loads constants, which the profiler counts with the rest.
    keys = {*KINDS, *([] if "the address at" in answer.lower() else RUN_TRAFFIC)} - {"fp16"}
    keys -= DONE_BY_SOME_WARPS.get(declared.function, set())
    for key, stated in (total.split("=") for total in totals):
        if key in keys and abs(counts.get(key, 0) - float(stated)) > RUN_TOLERANCE * float(stated):
            yield f"{key}: {counts.get(key, 0):g} when run, declared {float(stated):g}"


def design_faults(declared: Declared, build: Build) -> Iterator[str]:
    """What makes each kernel measure the thing that it is named for."""
    function = declared.function
    loop = [each for each in build.code if each.depth > 0]
    if not declared.point.startswith(("spills/", "occupancy/register_cliffs")):
        if -(-build.registers // 8) * 8 * declared.block > REGISTERS_A_BLOCK:
            yield f"{build.registers} registers do not fit a block of {declared.block}"
    if function.startswith(("arithmetic", "stream", "phases")) and build.registers > 32:
        yield f"{build.registers} registers keep it from full occupancy"
    if function.startswith("stream_mlp"):
        kinds = [each.kind for each in loop if each.kind != "other"]
        if kinds.index("fp32") != int(function.removeprefix("stream_mlp")):
            yield "its loads are not all in flight together"
    if function.endswith("_latency") or function.startswith("chase_") or function.endswith("ilp1"):
        commonest = Counter(each.opcode for each in loop).most_common(1)[0][0]
        steps = [each for each in loop if each.opcode == commonest]
        for earlier, later in zip(steps, steps[1:]):
            result = next(name for name in earlier.operands if name.startswith("R"))
            written = next(at for at, name in enumerate(later.operands) if name.startswith("R"))
            if not re.search(rf"\b{result}\b", ",".join(later.operands[written + 1 :])):
                yield "a step does not wait for the one before it"
                break
    if function.endswith("_shared") and all(each.kind != "shared_stores" for each in build.code):
        yield "it reads shared memory that it never wrote"
    if function.endswith(("_l1", "_l2")):
        skips_l1 = {".GPU" in each.opcode for each in build.in_loops("global_loads")}
        if skips_l1 != {function.endswith("_l2")}:
            yield "its loads go to the wrong cache"


def cap_faults(symbol: str, builds: dict[str, Build]) -> Iterator[str]:
    function, cap_text = symbol.rsplit("_cap", 1)
    build, cap = builds[symbol], int(cap_text)
    if cap and build.registers > cap:
        yield f"{build.registers} registers"
    if not cap and build.stack_bytes:
        yield "it spills with no cap"
    if live := re.match(r"live(\d+)", function):
        values = int(live[1])
        if not cap and not values < build.registers <= values + 16:
            yield f"{build.registers} registers for {values} live values"
        if 0 < cap <= values and not (build.stack_bytes and build.in_loops("spills")):
            yield "it does not spill in its loop"
    if function in ("matrix_product", "softmax") and cap == 24 and not build.stack_bytes:
        yield "it does not spill"


def faults_of(program: str, architecture: str, warpwise: str) -> set[str]:
    builds = builds_of(program, architecture)
    faults = {f"{symbol}: {text}" for symbol in builds for text in cap_faults(symbol, builds)}
    points = declarations_of(program, architecture)
    for declared in points:
        build = builds[declared.function + "_cap0"]
        for text in (*count_faults(declared, build), *design_faults(declared, build)):
            faults.add(f"{declared.function}: {text}")
    launched = {declared.function: declared for declared in points if declared.launch}
    for function, declared in launched.items():
        texts = run_faults(declared, builds[function + "_cap0"], architecture, warpwise)
        faults.update(f"{function}: {text}" for text in texts)
    print(f"{architecture}: {len(builds)} builds, {len(points)} points, {len(launched)} run, {len(faults)} faults")
    return faults


def main(program: str, warpwise: str) -> int:
    listed = re.findall(r"\.(sm_\d+)\.cubin", output_of("cuobjdump", "--list-elf", program))
    status = 0 if listed else 1
    for architecture in sorted(set(listed), key=lambda name: int(name[3:])):
        for fault in sorted(faults_of(program, architecture, warpwise)):
            print("    " + fault)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
