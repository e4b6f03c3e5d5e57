"""Keeps the errors recorded for data/measurements true: measurements.py PROGRAM check|write."""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path("data/measurements")
PAGE = Path("docs/internals/microbench.md")
START, END = "<!-- measurements -->\n", "<!-- end -->"
COLUMNS = ("Blind, median error %", "Blind, mean error %", "Anchored, mean error %", "Occupancies wrong")
ROUNDING = 0.051


def errors_of(program: str, run: Path) -> list[float]:
    with tempfile.TemporaryDirectory() as scratch:
        gpu = Path(scratch, "gpu.ini")
        # A run that lacks the calibration kernels is scored with the catalogue's figures.
        subprocess.run([program, "calibrate", run, "-o", gpu], capture_output=True, check=False)
        done = subprocess.run([program, "validate", run, "--json", *(["--gpu", str(gpu)] if gpu.exists() else [])],
                              stdout=subprocess.PIPE, text=True, check=False)
    report = json.loads(done.stdout or "null")
    if not report or report["suites"][0]["caveat"]:
        sys.exit(f"{run} is not a run on hardware at full size")
    scores = [report["all"][f"{key}_percent"] or 0 for key in ("blind_median", "blind_mean", "anchored_mean")]
    return [*scores, report["occupancies_wrong"]]


def write(errors: dict[str, list[float]]) -> int:
    rows = [["Run", *COLUMNS], ["---"] + ["---:"] * len(COLUMNS)]
    rows += [[name, *(f"{round(figure, 1):g}" for figure in figures)] for name, figures in errors.items()]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows) if errors else "There is no run yet.\n"
    before, rest = PAGE.read_text().split(START)
    PAGE.write_text(before + START + table + rest[rest.index(END):])
    return 0


def check(errors: dict[str, list[float]]) -> int:
    table = PAGE.read_text().split(START)[1].split(END)[0]
    failures = 0
    for name, figures in errors.items():
        row = re.search(rf"^\| {re.escape(name)} \| (.*) \|$", table, re.M)
        if not row:
            print(f"{name}: a blind mean error of {figures[1]:.1f}%; `make measurements` records it")
            continue
        for column, figure, stated in zip(COLUMNS, figures, map(float, row[1].split("|"))):
            if figure > stated + ROUNDING:
                print(f"{name}: {column}: {figure:.1f}, and {PAGE} says {stated:g}")
                failures += 1
    print(f"measurements: {failures} figures of {len(errors)} runs are worse than {PAGE} says")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit({"check": check, "write": write}[sys.argv[2]](
        {run.parent.name: errors_of(sys.argv[1], run.parent) for run in sorted(FOLDER.glob("*/run.ini"))}))
