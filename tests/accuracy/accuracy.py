"""Keeps docs/accuracy.md true: accuracy.py PROGRAM SHARED check|write."""

import contextlib
import csv
import functools
import importlib.machinery
import io
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
import types
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

PAGE = Path("docs/accuracy.md")
DETAIL_PAGE = Path("docs/internals/accuracy.md")
TASKS = "occupancy launches blind_flag barriers latency_hiding sweeps block_size other_gpu what_ifs intervals".split()
FITTED_ON = ("launches", "sweeps", "latency-hiding")
ROUNDING = 0.011
MECHANISMS = {
    "Nothing": "",
    "Debug builds": "debug_cycles=3",
    "Uncoalesced lines and bank conflicts": "with_replays=0",
    "Atomics": "with_atomics=0",
    "Latency of spills and local arrays": "with_local_latency=0",
    "Warps bound to schedulers": "with_crowding=0",
    "Interference between pipes": "pipe_interference=0 l1_interference=0 operand_conflicts=0",
    "Batched loads": "load_batching=0 staged_batching=0",
    "A round waits for its slowest line": "miss_independence=0 tile_sharing=0",
    "Asynchronous copies": "async_exposure=1",
    "Loads in lockstep": "barrier_lockstep=0 start_lockstep=0",
    "Uneven arrival of warps": "short_phase_skew=0 memory_skew=0 contention_skew=0 idle_warp_skew=0",
    "Divergence": "divergence_skew=0 block_skew=0",
    "DRAM's read/write mix": "dram_turnaround=0",
    "DRAM's scatter": "dram_scatter=0",
}

COUNTER_GROUPS = {
    "Counts per opcode": "per_opcode",
    "L1's counters": "^l1tex__",
    "L2's counters": "^lts__",
    "DRAM's counters": "^dram__",
}

# The profiler's name for each station's load, and the limiters that each stall reason can come of.
UNITS = {"issue": "sm__issue_active", "fp32": "sm__pipe_fma_cycles_active", "integer": "sm__pipe_alu_cycles_active",
         "fp64": "sm__pipe_fp64_cycles_active", "special": "sm__inst_executed_pipe_xu",
         "tensor": "sm__pipe_tensor_cycles_active", "lsu": "sm__inst_executed_pipe_lsu", "l1": "l1tex__data_pipe_lsu_wavefronts",
         "l2": "lts__throughput", "dram": "gpu__dram_throughput", "atomics": "lts__d_atomic_input_cycles_active"}
CAUSES = {"long_scoreboard|membar|drain": {"memory_latency", "l1", "l2", "dram", "atomics"},
          ".*selected|.*throttle|dispatch_stall": set(UNITS), "barrier": {"barrier", "shared_atomics"},
          ".*": {"dependency", "shared_atomics"}}
DOUBTS = "debug build|Threads diverge|line of their own|one warp or fewer|asynchronous pipeline|Outside the model"


class Figure(NamedTuple):
    value: float
    bar: float
    more_is_better: bool

    def is_worse_than(self, other: float) -> bool:
        return self.value < other if self.more_is_better else self.value > other


def load_scorer(shared: Path) -> types.ModuleType:
    loader = importlib.machinery.SourceFileLoader("score", str(shared / "score"))
    module = types.ModuleType(loader.name)
    module.__file__ = loader.path
    loader.exec_module(module)
    return module


def score(program: Path, shared: Path, folds: Path | None = None) -> tuple[dict[str, Figure], Any]:
    """With folds, each source is predicted with the constants that were fitted without it."""
    scorer = load_scorer(shared)
    figures: dict[str, Figure] = {}
    read = scorer.read

    def use_fold_of(profile: str | Path) -> None:
        if folds and (fold := folds / f"{Path(profile).parent.name}.ini").exists():
            os.environ["WARPWISE_MODEL"] = str(fold)

    def read_in_fold(path: Path) -> Any:
        use_fold_of(path)
        return read(path)

    class Recorder(scorer.Score):
        def check(self, label: str, value: float, *, at_most: float = 0, at_least: float | None = None) -> None:
            figures[label] = Figure(value, at_most if at_least is None else at_least, at_least is not None)

        def run(self, profile: str | Path, *arguments: object) -> Any:
            use_fold_of(profile)
            return super().run(profile, *arguments)

    scorer.read = read_in_fold
    recorder = Recorder(program, shared / "corpus", 0)
    with contextlib.redirect_stdout(io.StringIO()):
        for task in TASKS:
            getattr(recorder, task)()
    os.environ.pop("WARPWISE_MODEL", None)
    return figures, recorder


def table(head: list[str], rows: list[list[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(head) - 1)
    return "".join("| " + " | ".join(cells) + " |\n" for cells in [head, rule, *rows])


def scores_table(fitted: dict[str, Figure], left_out: dict[str, Figure]) -> str:
    def cell(figure: Figure) -> str:
        text = f"{figure.value:.3f}" if figure.bar == 0.95 else f"{figure.value:.2f}"
        return f"**{text}**" if figure.is_worse_than(figure.bar) else text

    rows = [[label, f"{'≥' if figure.more_is_better else '≤'} {figure.bar:g}", cell(figure), cell(left_out[label])]
            for label, figure in fitted.items()]
    return table(["Task", "Target", "As fitted", "Source left out"], rows)


def what_ifs_table(recorder: Any) -> str:
    """Each pair is (prediction, measured time); the prediction carries the profile's own time."""
    pairs: dict[str, list[tuple[dict[str, Any], float]]] = defaultdict(list)
    for case, prediction in recorder.what_if_results:
        pairs[case["kind"]].append((prediction, float(case["measured_us"])))
    scorer = load_scorer(recorder.corpus.parent)

    def rows_of(name: str) -> list[dict[str, str]]:
        return scorer.read(recorder.corpus / f"sweeps/{name}.csv")[1]

    units, rows = scorer.read(recorder.corpus / "sweeps/pnpoly.rtx2080ti.csv")
    anchors = {row["Kernel Name"]: row for row in rows if row["launch__block_size"] == "256"}
    for block in sorted({row["launch__block_size"] for row in rows} - {"256"}):
        got = recorder.predict(units, anchors.values(), "--block", block, blind=False)
        pairs["block, in the pnpoly sweep"] += [
            (got[anchors[row["Kernel Name"]]["ID"]], float(row[scorer.TIME]) / 1000)
            for row in rows if row["launch__block_size"] == block and row["Kernel Name"] in anchors]
    targets = {row["ID"]: row for row in rows_of("conv.rtx3090")}
    mhz = round(float(next(iter(targets.values()))[scorer.CLOCK]) / 1e6)
    got = recorder.run("sweeps/conv.rtx2080ti.csv", "--gpu", "rtx3090", "--clock", mhz)
    for row in rows_of("conv.rtx2080ti"):
        if row["ID"] in targets and abs(float(row[scorer.REGS]) - float(targets[row["ID"]][scorer.REGS])) <= 8:
            spills = float(row["l1tex__t_sectors_pipe_lsu_mem_local_op_ld.sum"]) > 0
            pairs[f"gpu, in the conv sweep, {'with' if spills else 'no'} spills"].append(
                (got[row["ID"]], float(targets[row["ID"]][scorer.TIME]) / 1000))

    def summary(kind: str) -> list[str]:
        cases = pairs[kind]
        model = statistics.fmean(scorer.error(p, us) for p, us in cases)
        unchanged = statistics.fmean(100 * abs(p["measured_us"] / us - 1) for p, us in cases)
        held = statistics.fmean((p["time_low_us"] or math.inf) <= us <= p["time_high_us"] for p, us in cases)
        return [kind, str(len(cases)), f"{model:.1f}", f"{unchanged:.1f}", f"{100 * held:.0f}"]

    return table(["What changes", "Pairs", "Model, mean error %", '"No change", mean error %', "Inside the interval, %"],
                 [summary(kind) for kind in pairs])


def profile_limiters(scorer: types.ModuleType, row: dict[str, str]) -> set[str]:
    """The busiest unit if it is over 75% busy, or else what can cause the top stall. A small grid can cause any."""
    loads = {unit: scorer.number(row, f"{name}.avg.pct_of_peak_sustained_elapsed") or 0 for unit, name in UNITS.items()}
    busiest = max(loads, key=loads.__getitem__)
    if loads[busiest] > 75:
        return {busiest}
    stalls = {match[1]: scorer.number(row, column) or 0 for column in row if (match := scorer.STALL.fullmatch(column))}
    top = max(stalls, key=stalls.__getitem__)
    return {"small_grid"} | next(causes for reasons, causes in CAUSES.items() if re.fullmatch(reasons, top))


def checks_table(recorder: Any) -> str:
    """The scored launches again, each anchored on its whole profile."""
    scorer = load_scorer(recorder.corpus.parent)
    anchored = functools.cache(lambda path: recorder.run(f"launches/{path}"))
    cases = [(scorer.error(blind, float(row[scorer.TIME]) / 1000), row, blind,
              anchored(label.rpartition(" launch ")[0])[row["ID"]])
             for label, row, blind in recorder.full_launches]
    os.environ.pop("WARPWISE_MODEL", None)
    far = [case for case in cases if case[0] > 35]
    near = [case for case in cases if case[0] <= 35]

    def is_warned(prediction: dict[str, Any]) -> bool:
        return any("disagrees" in warning for warning in prediction["warnings"])

    def is_doubted(prediction: dict[str, Any]) -> bool:
        return bool(re.search(DOUBTS, " ".join(prediction["assumptions"])))

    rows = {"Over 50% off, blind": [error > 50 for error, *_ in cases],
            "Anchored, the limiter agrees": [p["bottleneck"] in profile_limiters(scorer, row) for _, row, _, p in cases],
            "Over 35% off: the anchored report leads with a disagreement": [is_warned(p) for *_, p in far],
            "The others: it does": [is_warned(p) for *_, p in near],
            "Over 35% off: the blind report names a doubt": [is_doubted(p) for _, _, p, _ in far],
            "The others: it names one": [is_doubted(p) for _, _, p, _ in near]}
    return table(["With the source left out", "Launches", "Of", "%"],
                 [[name, str(sum(held)), str(len(held)), f"{100 * sum(held) / max(len(held), 1):.1f}"]
                  for name, held in rows.items()])


def counters_table(program: Path, shared: Path) -> str:
    """The blind launches again, each time with one group of columns taken out of the profile."""
    scorer = load_scorer(shared)
    rows = []
    for name, dropped in COUNTER_GROUPS.items():

        class Thinned(scorer.Score):
            def predict(self, units: dict[str, str], *rest: Any, blind: bool) -> Any:
                kept = {column: unit for column, unit in units.items() if not re.search(dropped, column)}
                return super().predict(kept, *rest, blind=blind)

        cases = [(prediction, scorer.number(row, scorer.TIME) / 1000)
                 for _, row, prediction in Thinned(program, shared / "corpus", 0).full_launches]
        errors = [scorer.error(prediction, us) for prediction, us in cases]
        held = statistics.fmean(p["time_low_us"] <= us <= p["time_high_us"] for p, us in cases)
        rows.append([name, f"{statistics.median(errors):.1f}", f"{statistics.fmean(errors):.1f}", f"{100 * held:.0f}"])
    return table(["The profile lacks", "Median error %", "Mean error %", "Inside the interval, %"], rows)


def fit(program: Path, shared: Path, *options: str) -> list[dict[str, Any]]:
    folders = [str(shared / "corpus" / folder) for folder in FITTED_ON]
    done = subprocess.run([program, "fit", "--json", *folders, *options], capture_output=True, text=True, check=True)
    return json.loads(done.stdout)["sources"][:-1]


def sources_table(shared: Path, sources: list[dict[str, Any]]) -> str:
    with open(shared / "corpus/SOURCES.tsv", newline="") as file:
        credits = {row["name"]: f"{row['source']} ({row['licence']})" for row in csv.DictReader(file, delimiter="\t")}
    credits |= {"sweeps": credits["conv.rtx2080ti"], "latency-hiding": credits["gpu-benches"]}
    return table(["Source, and its credit (licence)", "Launches", "As fitted", "Left out"],
                 [[f"{row['source']}: {credits[row['source']]}", str(row["launches"]),
                   f"{row['fitted_error_percent']:.1f}", f"{row['left_out_error_percent']:.1f}"] for row in sources])


def mechanisms_table(program: Path, shared: Path) -> str:
    rows = []
    for name, held in MECHANISMS.items():
        sources = fit(program, shared, *(f"--hold={setting}" for setting in held.split()))
        means = [statistics.fmean(row[key] for row in sources) for key in ("fitted_error_percent", "left_out_error_percent")]
        rows.append([name, *(f"{mean:.1f}" for mean in means)])
    return table(["Switched off", "As fitted", "Left out"], rows)


def write(program: Path, shared: Path, names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folds:
        sources = fit(program, shared, "--keep-folds", folds)
        left_out, in_folds = score(program, shared, Path(folds))
        checks = checks_table(in_folds)
    fitted, recorder = score(program, shared)
    tables = {"scores": scores_table(fitted, left_out), "what-ifs": what_ifs_table(recorder), "checks": checks,
              "counters": counters_table(program, shared), "sources": sources_table(shared, sources)}
    if "quick" not in names:
        tables["mechanisms"] = mechanisms_table(program, shared)
    for name, text in tables.items():
        path = PAGE if name == "scores" else DETAIL_PAGE
        page = path.read_text()
        start = page.index(f"<!-- {name} -->\n") + len(f"<!-- {name} -->\n")
        path.write_text(page[:start] + text + page[page.index("<!-- end -->", start):])


def check(program: Path, shared: Path) -> int:
    stated = {match[1]: float(match[2]) for match in re.finditer(r"^\| (.+?) \| [≤≥] \S+ \| \**([\d.]+)", PAGE.read_text(), re.M)}
    figures, _ = score(program, shared)
    failures = 0
    for label, figure in figures.items():
        slack = (ROUNDING / 10 if figure.bar == 0.95 else ROUNDING) * (-1 if figure.more_is_better else 1)
        if label not in stated or figure.is_worse_than(stated[label] + slack):
            print(f"{label}: {figure.value:.3f}, and {PAGE} says {stated.get(label, 'nothing')}")
            failures += 1
    print(f"accuracy: {failures} of {len(figures)} figures are worse than {PAGE} says")
    return 1 if failures else 0


def main() -> int:
    program, shared, action, *names = sys.argv[1:]
    os.environ.pop("WARPWISE_MODEL", None)
    if not (Path(shared) / "score").exists():
        print(f"accuracy: skipped, since the corpus and its scorer are not in {shared}")
        return 0 if action == "check" else 1
    if action == "check":
        return check(Path(program), Path(shared))
    write(Path(program).resolve(), Path(shared), names)
    return 0


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.exit(main())
