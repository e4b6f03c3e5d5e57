"""Stores a release's interface and a small file of each kind: freeze.py VERSION EMULATED-SUITE."""
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from interface import FROZEN, describe, run, thawed

EXAMPLES = Path("data/examples").resolve()
SUITE_POINTS = ("run.ini", "calibration/fp32_latency/*.ini", "spills/live52/block256.ini",
                "spills/live52/block256-regs32.ini", "queues/wavefront20us/streams2-connections8.*")

SWEEP = """[sweep]
version = 1
name = frozen
profile = stencil.ini
where = block * regs <= 8192

[set]
clock = 1400 MHz

[vary]
gpu = a100, card.ini
regs = 32:40:8
block = 128:256:x2
"""

# Made up, in the form of `ptxas -v`.
LOG = """ptxas info    : Compiling entry function 'stencil9' for 'sm_80'
ptxas info    : Function properties for stencil9
    32 bytes stack frame, 32 bytes spill stores, 48 bytes spill loads
ptxas info    : Used 32 registers, used 1 barriers, 1360 bytes smem
"""

# Each is run with --json, in order, beside the frozen files.
SCRIPT = [
    "predict scan.ini --gpu h100 --regs 32 --block 128",
    "predict scan.ini --regs 255 --block 2048",
    "predict missing.ini",
    "predict scan.ini --no-such-option",
    "explore stencil.ini --regs 16 --vary regs=16,40 --vary block=32x4,32x8",
    "explore scan.ini --vary block=128,256 --across gpu=a100,h100",
    "explore stencil.ini --source ptxas.log --vary regs=32,40",
    "occupancy --gpu a100 --block 224 --regs 92",
    "occupancy --gpu a100 --block 1024 --regs 255",
    "sweep --file study.sweep --dry-run",
    "sweep --file study.sweep --shard 1/1 --db shard.db",
    "merge --db new.db shard.db",
    "queues pipeline.graph --db new.db",
    "queues --rate 15000 --task-us 200 --queues 32 --gpu mi210",
    "validate results --db new.db",
    "validate scan.ini --max-error 0.000001",
    "query --db new.db",
    "plot line --db new.db --sweep 1 -x regs --gpu a100 -o line.svg",
    "import scan.ini",
    "import --how",
    "calibrate results -o calibrated.ini",
    "fit scan.ini --quick",
    "advise derived.ini",
    "predict derived.ini --gpu a100,h100 --require speedup>0",
    "predict derived.ini --require time_us<0",
    "diff scan.ini scan.ini --after regs=16",
    "suites",
    "suites rodinia",
    "gpus",
    "gpus no-base.ini",
    "knobs",
]


def write_suite_results(suite: str, release: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        families = [word for family in ("calibration", "spills", "queues") for word in ("--family", family)]
        subprocess.run([suite, "--shrink", "128", *families, name], capture_output=True, check=True)
        for path in (path for pattern in SUITE_POINTS for path in Path(name).glob(pattern)):
            kept = release / "results" / path.relative_to(name)
            kept.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, kept)


def write_database(release: Path) -> None:
    for line in ("sweep --file study.sweep", "queues pipeline.graph", "validate results"):
        run(f"{line} --db dumped.db", release)
    with closing(sqlite3.connect(release / "dumped.db")) as database:
        header = [f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};"
                  for name in ("application_id", "user_version")]
        (release / "database.sql").write_text("\n".join([*header, *database.iterdump(), ""]))
    (release / "dumped.db").unlink()


def freeze(version: str, suite: str) -> None:
    release = FROZEN / version
    shutil.rmtree(release, ignore_errors=True)
    release.mkdir(parents=True)
    for name in ("scan.ini", "stencil.ini"):
        shutil.copyfile(EXAMPLES / name, release / "example.ini")
        run(f"import example.ini -o {name}", release)
    (release / "example.ini").unlink()
    run("import rodinia --launch hotspot -o derived.ini", release)
    shutil.copyfile(EXAMPLES / "pipeline.graph", release / "pipeline.graph")
    shutil.copyfile("data/gpus/sm_70.ini", release / "no-base.ini")
    (release / "study.sweep").write_text(SWEEP)
    (release / "ptxas.log").write_text(LOG)
    write_suite_results(suite, release)
    run("calibrate results -o card.ini", release)
    run("fit scan.ini --quick -o constants.ini", release)
    write_database(release)
    with thawed(release) as folder:
        names = describe(SCRIPT, folder)
    lines = (f"{json.dumps(group)}: {json.dumps(members)}" for group, members in names.items())
    (release / "interface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    freeze(*sys.argv[1:])
