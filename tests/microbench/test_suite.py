"""The suite's kernels and driver, built against the emulator in mock/. MICROBENCH is that program."""
import configparser
import csv
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
import time
import unittest
from collections import Counter
from pathlib import Path
from typing import Any

SMALL = ("--shrink", "128")
TALLIED = ("barriers", "shuffles", "global_loads", "global_load_sectors", "global_stores",
           "global_store_sectors")
SCRATCH = tempfile.TemporaryDirectory()
Finished = subprocess.CompletedProcess[str]


def suite(*arguments: str | Path, **environment: str) -> Finished:
    return subprocess.run([os.environ["MICROBENCH"], *arguments], capture_output=True, text=True,
                          env=os.environ | environment, cwd=SCRATCH.name, check=False)


def warpwise(*arguments: str | Path) -> Any:
    finished = subprocess.run([os.environ["WARPWISE"], *arguments, "--json"], capture_output=True,
                              text=True, check=False)
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def read_ini(path: Path) -> configparser.ConfigParser:
    parser = configparser.ConfigParser(strict=False, interpolation=None)
    parser.read_string(path.read_text())
    return parser


def read_trace(path: Path) -> list[dict[str, int]]:
    with path.open() as file:
        return [{key: int(value) for key, value in row.items()} for row in csv.DictReader(file)]


def statuses(folder: Path) -> dict[str, str]:
    return {str(path.relative_to(folder).with_suffix("")): read_ini(path)["microbench"]["status"]
            for path in folder.glob("*/*/*.ini")}


class WholeRun(unittest.TestCase):
    folder = Path(SCRATCH.name, "whole")
    tallies = Path(SCRATCH.name, "tallies.txt")
    finished: Finished

    @classmethod
    def setUpClass(cls) -> None:
        cls.finished = suite(*SMALL, cls.folder, MOCK_TALLIES=str(cls.tallies))

    def test_every_kernel_agrees_with_its_cpu_reference(self) -> None:
        self.assertEqual(self.finished.returncode, 0, self.finished.stderr[-3000:])
        found = statuses(self.folder)
        self.assertEqual(len({point.split("/")[0] for point in found}), 7)
        self.assertEqual(len(list((self.folder / "applications").iterdir())), 8)
        # The emulator gives these 88 and 120 registers, and 1024 threads may have 64.
        self.assertEqual({point for point, status in found.items() if status != "ok"},
                         {f"spills/{kernel}/block1024{cap}" for cap in ("", "-regs96")
                          for kernel in ("live80_skewed", "live112")})

    def test_declared_counts_are_what_the_threads_did(self) -> None:
        timed = [line.split()[0] for line in self.finished.stderr.splitlines() if "MHz" in line]
        tallies = iter(line.split() for line in self.tallies.read_text().splitlines())
        compared = 0
        for point in timed:
            result = read_ini(self.folder / f"{point}.ini")
            if point.startswith("queues/"):
                continue
            tally = next(row for row in tallies if row[0] == result["microbench build"]["function"])
            if point.startswith("calibration/"):
                continue
            for key, done in zip(TALLIED, map(float, tally[1:])):
                declared = result["counts"].getfloat(key)
                if point == "consolidation/reduction/block" and key == "global_stores":
                    declared /= 8  # seven warps issue it with no lane active
                is_random = "sparse_product" in point and key == "global_load_sectors"
                self.assertAlmostEqual(declared, done, delta=done * (0.01 if is_random else 1e-6),
                                       msg=f"{point} {key}")
                compared += 1
        self.assertGreater(compared, 2000)

    def test_a_persistent_warp_states_its_loads_in_flight(self) -> None:
        for kernel, loads in (("polynomial", 1), ("reduction", 8)):
            point = read_ini(self.folder / f"consolidation/{kernel}/delegate.ini")
            self.assertEqual(point["hints"].getfloat("memory_parallelism"), loads)

    def test_each_validation_kernel_has_one_anchor(self) -> None:
        anchors: Counter[Path] = Counter()
        for path in self.folder.glob("*/*/*.ini"):
            if path.parent.parent.name != "calibration":
                anchors[path.parent] += read_ini(path)["microbench"].getboolean("anchor")
        self.assertEqual(set(anchors.values()), {1})

    def test_results_record_the_gpu_the_clock_and_the_build(self) -> None:
        run = read_ini(self.folder / "run.ini")
        self.assertEqual((run["microbench"]["origin"], run["microbench"]["toolkit"]), ("synthetic", "13.0"))
        self.assertEqual(run["device"].getfloat("dram_gb_per_s"), 32)  # 128 bits at 1 GHz
        point = read_ini(self.folder / "spills/live52/block128-regs32.ini")
        self.assertEqual(point["microbench"].getfloat("clock_mhz"), 1500)
        self.assertEqual(dict(point["microbench build"]), {"function": "live52", "regs_cap": "32", "regs": "32",
                                                "spill_bytes": "112", "blocks_per_sm": "16"})
        self.assertEqual(dict(point["microbench knobs"]), {"block": "128", "regs": "32"})

    def test_the_time_is_the_graph_alone_and_its_tasks_keep_their_order(self) -> None:
        # The emulator adds 2 us to a kernel, and 8 by 8 tiles on 8 streams have 15 levels.
        stem = self.folder / "queues/wavefront200us/streams8-connections8"
        self.assertAlmostEqual(read_ini(stem.with_suffix(".ini"))["microbench"].getfloat("time_us"),
                               15 * 202, places=1)
        tasks = read_trace(stem.with_suffix(".trace.csv"))
        self.assertEqual([task["start_ns"] for task in tasks],
                         [202000 * (row + column) for row in range(8) for column in range(8)])
        self.assertEqual({task["end_ns"] - task["start_ns"] for task in tasks}, {200000})

    def test_each_warp_has_its_arrivals(self) -> None:
        rows = read_trace(self.folder / "barriers/imbalance50/block256-resident2.trace.csv")
        self.assertEqual({row["warp"] for row in rows}, set(range(8)))
        self.assertLessEqual({row["instructions"] for row in rows}, set(range(128, 385, 32)))
        arrivals = [[row["arrival_cycles"] for row in rows if row["phase"] == n] for n in (0, 1)]
        self.assertEqual(min(arrivals[0]), 0)
        self.assertLess(max(arrivals[0]), min(arrivals[1]))

    def test_the_last_arrival_is_that_of_the_trace(self) -> None:
        stem = self.folder / "barriers/imbalance100/block256-resident1"
        rows = read_trace(stem.with_suffix(".trace.csv"))
        first, second = ([row["arrival_cycles"] for row in rows if row["phase"] == n] for n in (0, 1))
        self.assertEqual(len(rows), 16)  # a trial has just these two phases
        self.assertAlmostEqual(read_ini(stem.with_suffix(".ini"))["microbench trace"].getfloat("last_arrival"),
                               (max(second) - max(first)) / (sum(second) / 8 - max(first)), places=5)

    def test_warpwise_reads_what_the_suite_writes(self) -> None:
        before = warpwise("validate", self.folder)
        self.assertIsNone(before["suites"][0]["gpu_file"])
        figures = warpwise("calibrate", self.folder)["figures"]
        self.assertEqual([figure["name"] for figure in figures if figure["value"] is None], [])
        self.assertEqual({figure["kernel"] for figure in figures[1:]},
                         {path.name for path in (self.folder / "calibration").iterdir()})

        report = warpwise("validate", self.folder)
        self.assertEqual(report["suites"][0]["gpu_file"], str(self.folder / "gpu.ini"))
        self.assertIn("synthetic", report["suites"][0]["caveat"])
        self.assertNotEqual(report["all"], before["all"])
        self.assertEqual(report["occupancies_wrong"], 0)
        self.assertGreater(before["arrivals"]["points"], 0)
        timed = Counter(point.split("/")[0] for point, status in statuses(self.folder).items()
                        if status == "ok" and not point.startswith("calibration/"))
        self.assertEqual({row["family"]: row["blind_points"] for row in report["families"]}, timed)
        for row in report["families"]:
            kernels = len(list((self.folder / row["family"]).iterdir()))
            self.assertEqual(row["anchored_points"], row["points"] - kernels, row)

    def test_measurements_join_a_sweep_of_the_anchor(self) -> None:
        database = Path(SCRATCH.name, "joined.db")
        warpwise("sweep", self.folder / "spills/live52/block256.ini", "--db", database,
                 "--vary", "regs=32,40,48", "--vary", "block=128,192,512")
        self.assertEqual(warpwise("validate", self.folder, "--db", database)["joined"], 4)
        connection = sqlite3.connect(database)
        rows = connection.execute("SELECT block, regs, measured_us FROM validation WHERE sweep = 1")
        self.assertEqual(set(rows), {
            (block, cap, read_ini(self.folder / f"spills/live52/block{block}-regs{cap}.ini")
             ["microbench"].getfloat("time_us")) for block in (128, 512) for cap in (32, 48)})
        connection.close()

    def test_committed_measurements_are_held_to_their_recorded_error(self) -> None:
        top = Path(SCRATCH.name, "checkout")
        run = shutil.copytree(self.folder / "spills", top / "data/measurements/card/spills").parent
        shutil.copy(self.folder / "run.ini", run)
        page = top / "docs/internals/microbench.md"
        page.parent.mkdir(parents=True)
        page.write_text("<!-- measurements -->\n<!-- end -->\n")

        def status_of(action: str) -> int:
            return subprocess.run([sys.executable, Path(__file__).resolve().with_name("measurements.py"),
                                   os.environ["WARPWISE"], action], cwd=top, capture_output=True,
                                  check=False).returncode

        self.assertEqual(status_of("check"), 1)  # it is synthetic, and only this copy denies it
        for path in run.rglob("*.ini"):
            path.write_text(path.read_text().replace("synthetic", "measured").replace("shrink = 128", "shrink = 1"))
        self.assertEqual([status_of(action) for action in ("check", "write", "check")], [0, 0, 0])
        row = page.read_text().splitlines()[3]
        self.assertGreater(float(row.split("|")[3]), 10)
        page.write_text(page.read_text().replace(row, "| card | 1 | 1 | 1 | 0 |"))
        self.assertEqual(status_of("check"), 1)


class Driver(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(SCRATCH.name, self.id())

    def run_family(self, *arguments: str, **environment: str) -> Finished:
        return suite(*SMALL, "--family", "consolidation", *arguments, self.folder, **environment)

    def test_without_a_gpu_it_says_so_and_writes_nothing(self) -> None:
        finished = self.run_family(MOCK_NAME="none")
        self.assertEqual(finished.returncode, 1)
        self.assertIn("no GPU was found", finished.stderr)
        self.assertFalse(self.folder.exists())

    def test_one_kernel_failing_costs_one_point_and_a_second_run_makes_it_up(self) -> None:
        for fault, cause in (("crash", "Killed"), ("hang", "--timeout"), ("error", "illegal memory"),
                             ("wrong", "word 0 of the output")):
            with self.subTest(fault):
                shutil.rmtree(self.folder, ignore_errors=True)
                limit = ("--timeout", "3") if fault == "hang" else ()
                finished = self.run_family(*limit, MOCK_FAULT=f"{fault}:reduction_shuffle")
                self.assertEqual(finished.returncode, 1)
                self.assertRegex(finished.stderr, f"reduction/shuffle +FAILED: .*{cause}")
                found = statuses(self.folder)
                self.assertEqual(found.pop("consolidation/reduction/shuffle"), "failed")
                self.assertEqual(list(found.values()), ["ok"] * 20)
                finished = self.run_family()
                self.assertEqual(finished.returncode, 0)
                self.assertIn("1 points recorded and 0 failed", finished.stdout)

    def test_a_kernel_that_keeps_failing_is_given_up(self) -> None:
        self.run_family(MOCK_FAULT="error:smoothing_delegate")
        self.assertEqual(Counter(statuses(self.folder).values()), {"ok": 17, "failed": 3})

    def test_resuming_keeps_what_is_there(self) -> None:
        self.run_family()
        kept, lost = (self.folder / f"consolidation/reduction/{n}.ini" for n in ("block", "shuffle"))
        kept.write_text(kept.read_text() + "; a note\n")
        lost.rename(lost.with_suffix(".ini.part"))  # as if stopped while writing
        self.assertIn("1 points recorded", self.run_family().stdout)
        self.assertIn("; a note", kept.read_text())
        self.assertEqual(list(self.folder.rglob("*.part")), [])

    def test_a_folder_holds_one_gpu(self) -> None:
        self.run_family()
        finished = self.run_family(MOCK_NAME="Another GPU")
        self.assertEqual(finished.returncode, 1)
        self.assertIn("another GPU", finished.stderr)

    def test_a_folder_that_cannot_be_made_is_an_error(self) -> None:
        self.folder.write_text("a file")
        finished = self.run_family()
        self.assertEqual(finished.returncode, 1)
        self.assertIn(str(self.folder), finished.stderr)

    def test_bad_usage(self) -> None:
        for arguments in (["--family", "barrier"], ["--repeats", "0"], ["--shrink", "2x"], ["--fast"],
                          ["one", "two"], [""]):
            self.assertEqual(suite(*arguments).returncode, 2, arguments)

    def with_ncu(self, script: str, *arguments: str) -> Finished:
        tools = Path(f"{self.folder}-tools")
        tools.mkdir(exist_ok=True)
        if script:
            (tools / "ncu").write_text("#!/bin/sh\n" + script)
            (tools / "ncu").chmod(0o755)
        return self.run_family("--ncu", *arguments, PATH=str(tools))

    def test_timing_works_where_profiling_does_not(self) -> None:
        refusal = "echo '==ERROR== ERR_NVGPUCTRPERM - The user does not have permission'; exit 1"
        for script, cause in (("", "not on PATH"), (refusal, "may not read the GPU's counters")):
            finished = self.with_ncu(script)
            self.assertEqual(finished.returncode, 0)
            self.assertIn(cause, finished.stderr)
            self.assertEqual(set(statuses(self.folder).values()), {"ok"})

    def test_ncu_gets_each_anchor_with_the_clocks_left_alone(self) -> None:
        # This stand-in runs the program as ncu would, and its report is its own arguments.
        finished = self.with_ncu("""
            if [ "$1" = --import ]; then read -r line < "$2"; echo "$line"; exit; fi
            line="$*"
            while [ "$1" != --export ]; do shift; done
            report=$2; shift 2
            "$@" && echo "$line" > "$report"
        """)
        self.assertIn("3 of 3 missing profiles taken", finished.stdout)
        text = (self.folder / "consolidation/smoothing/block.ncu.csv").read_text()
        self.assertRegex(text, "^--clock-control none .*--kernel-name smoothing_block_cap0 ")

    def test_points_that_ncu_fails_on_do_not_stop_the_rest(self) -> None:
        script = """
            case "$*" in *smoothing* | *polynomial*) exit 9;; --import*) exit;; esac
            while [ "$1" != --export ]; do shift; done
            echo > "$2"
        """
        self.assertIn("1 of 3 missing", self.with_ncu(script).stdout)
        self.assertIn("15 of 17 missing", self.with_ncu(script, "--family", "spills").stdout)

    def test_a_launch_for_a_profiler_ends_itself_if_it_hangs(self) -> None:
        finished = suite(*SMALL, "--timeout", "1", "--launch-once", "consolidation/reduction/shuffle",
                         MOCK_FAULT="hang:reduction_shuffle")
        self.assertEqual(finished.returncode, -signal.SIGALRM)

    @unittest.skipUnless(shutil.which("ncu"), "ncu is not installed")
    def test_the_real_ncu_takes_those_options(self) -> None:
        finished = self.run_family("--ncu")
        # It gets as far as the driver, or where there is one, to a program with no real kernel.
        self.assertRegex(finished.stderr, "connect to the CUDA driver|No kernels were profiled")


class Measure(unittest.TestCase):
    """measure.sh, with stand-ins for the driver's tool, the compiler's run and ncu."""

    def setUp(self) -> None:
        self.top = Path(SCRATCH.name, self.id() + " & co")
        (self.top / "tools").mkdir(parents=True)
        self.tool("nvidia-smi", "echo 9.0; echo 9.0")
        self.tool("make", """echo "$*" > make.txt
                  for word; do case $word in BUILD=*) cp "$MICROBENCH" "${word#BUILD=}";; esac; done""")
        self.tool("ncu", """[ "$1" = --import ] && echo page && exit
                  while [ "$1" != --export ]; do shift; done; echo > "$2" """)

    def tool(self, name: str, script: str) -> None:
        (self.top / "tools" / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.top / "tools" / name).chmod(0o755)

    def start(self, *options: str, **environment: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            ["sh", Path("explore/microbench/measure.sh").resolve(), "--to", "out", *options, "my card", *SMALL,
             "--family", "consolidation"], cwd=self.top, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            env=os.environ | environment | {"PATH": f"{self.top}/tools:{os.environ['PATH']}"})

    def packed(self, half: str) -> Counter[str]:
        with tarfile.open(self.top / f"out/my card-{half}.tar.gz") as archive:
            return Counter(Path(member.name).suffix for member in archive if member.isfile())

    def await_file(self, name: str) -> str:
        for _ in range(3000):
            if (self.top / name).exists() and (text := (self.top / name).read_text().strip()):
                return text
            time.sleep(0.02)
        self.fail(f"{name} never came")

    def assert_ends(self, pid: str) -> None:
        for _ in range(500):
            try:
                if Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z":
                    return
            except OSError:
                return
            time.sleep(0.02)
        os.kill(int(pid), signal.SIGKILL)
        self.fail("ncu's child stayed behind")

    def test_one_command_builds_for_this_gpu_and_packs_twice(self) -> None:
        self.assertEqual(self.start().wait(), 0)
        self.assertTrue(self.await_file("make.txt").endswith(" ARCHS=90"))
        self.assertEqual(self.packed("timings"), {".ini": 22, ".log": 1})
        self.assertEqual(self.packed("profiles"), {".ini": 22, ".log": 1, ".csv": 3})
        self.assertEqual(len(list((self.top / "out").iterdir())), 2)

    def test_the_profiles_need_no_timings(self) -> None:
        self.assertEqual(self.start("--only", "profiles").wait(), 0)
        self.assertEqual(self.packed("profiles"), {".ini": 1, ".log": 1, ".csv": 3})

    def test_a_half_that_runs_out_of_time_is_packed(self) -> None:
        self.assertEqual(self.start("--only", "timings", "--seconds", "2", MOCK_FAULT="hang:reduction_shuffle").wait(), 1)
        self.assertLess(self.packed("timings")[".ini"], 22)

    def test_a_stopped_run_is_packed_and_leaves_no_process(self) -> None:
        self.tool("ncu", "sleep 100 & echo $! > child.txt; wait")
        running = self.start("--only", "profiles")
        child = self.await_file("child.txt")
        running.terminate()
        self.assertEqual(running.wait(), 1)
        self.assert_ends(child)
        self.assertEqual(self.packed("profiles"), {".ini": 1, ".log": 1})

    def test_ncu_is_ended_whole_at_its_limit(self) -> None:
        self.tool("ncu", f"trap '' ALRM TERM; sleep 100 & echo $! > '{self.top}/child.txt'; wait")
        finished = suite(*SMALL, "--family", "consolidation", "--ncu-only", "--ncu-seconds", "2", self.top / "results",
                         PATH=f"{self.top}/tools:{os.environ['PATH']}")
        self.assertIn("ncu was ended after", finished.stderr)
        self.assert_ends(self.await_file("child.txt"))

    def test_a_failed_build_leaves_its_log(self) -> None:
        self.tool("make", "echo no compiler; exit 2")
        self.assertEqual(self.start().wait(), 1)
        self.assertEqual(self.packed("timings"), {".log": 1})


if __name__ == "__main__":
    unittest.main()
