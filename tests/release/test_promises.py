"""Each release's scripts keep working, and its files open whole: see docs/compatibility.md."""
import configparser
import json
import math
import sqlite3
import unittest
from contextlib import closing
from pathlib import Path
from typing import Any

from interface import FROZEN, ask, attempt, describe, run, thawed, view_columns


def read_ini(text: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(strict=False, interpolation=None)
    parser.read_string(text)
    return {section: dict(parser[section]) for section in parser.sections()}


def is_same(got: Any, stored: Any) -> bool:
    return math.isclose(got, stored, rel_tol=1e-9) if isinstance(stored, float) and got is not None else got == stored


class Promises(unittest.TestCase):
    release: Path
    maxDiff = None

    def setUp(self) -> None:
        self.folder = self.enterContext(thawed(self.release))

    def __str__(self) -> str:
        return f"{super().__str__()} of release {self.release.name}"

    def ini(self, name: str | Path) -> dict[str, dict[str, str]]:
        return read_ini((self.folder / name).read_text())

    def test_every_name_is_kept(self) -> None:
        promised = json.loads((self.folder / "interface.json").read_text())
        script = [group.removeprefix("warpwise ") for group in promised if group.startswith("warpwise ")]
        present = describe(script, self.folder)
        # `paste` is empty for a point that may not be legal, so its keys need show only in some answer.
        pasted = {name.split(".paste[]")[1] for names in present.values() for name in names if ".paste[]" in name}
        self.assertEqual([f"{group}: {name}" for group, names in promised.items() for name in names
                          if name not in present.get(group, []) and name.partition(".paste[]")[2] not in pasted - {""}], [])

    def test_profiles_lose_no_value(self) -> None:
        for name in {"scan.ini", "stencil.ini", *(path.name for path in self.folder.glob("derived.ini"))}:
            again = read_ini(run(f"import {name}", self.folder))
            self.assertEqual([(section, key) for section, values in self.ini(name).items() for key in values
                              if key != "format" and again.get(section, {}).get(key) != values[key]], [])

    def test_a_gpu_file_gives_its_figures(self) -> None:
        figures = ask("gpus card.ini", self.folder)["figures"]
        for basis in ("published", "estimated"):
            for key, text in self.ini("card.ini")[basis].items():
                if key != "source":
                    self.assertEqual((figures[key]["value"], figures[key]["basis"]), (float(text), basis), key)

    def test_constants_take_effect(self) -> None:
        knobs = {knob["name"]: knob["default"] for knob in ask("knobs --gpu a100", self.folder, WARPWISE_MODEL="constants.ini")}
        for key, text in self.ini("constants.ini")["model"].items():
            if key != "format":
                self.assertEqual(knobs[f"model.{key}"], float(text), key)

    def test_a_sweep_file_gives_its_points(self) -> None:
        run("sweep --file study.sweep --db new.db", self.folder)
        points = "'SELECT kernel, gpu, regs, block, clock FROM results WHERE sweep = 1 ORDER BY point'"
        stored = ask(f"query --db old.db {points}", self.folder)
        self.assertEqual(len(stored), 2 * 3)  # two GPUs, and three of the four pairs meet the constraint
        self.assertEqual(ask(f"query --db new.db {points}", self.folder), stored)

    def test_a_graph_keeps_its_tasks_and_settings(self) -> None:
        graph = self.ini("pipeline.graph")
        tasks = [values for section, values in graph.items() if section.startswith("task ")]
        answer = ask("queues pipeline.graph", self.folder)[0]
        self.assertEqual((answer["tasks"], answer["streams"], answer["gpu"], str(answer["connections"])),
                         (len(tasks), len({task["stream"] for task in tasks}), graph["settings"]["gpu"],
                          graph["settings"]["connections"]))

    def test_suite_results_keep_their_times(self) -> None:
        points = list(self.folder.glob("results/*/*/*.ini"))
        timed = [float(self.ini(path)["microbench"]["time_us"]) for path in points if "calibration" not in path.parts]
        self.assertCountEqual([point["measured_us"] for point in ask("validate results", self.folder)["points"]], timed)
        [latency] = [figure for figure in ask("calibrate results", self.folder)["figures"] if figure["kernel"] == "fp32_latency"]
        self.assertEqual(latency["points"], len(points) - len(timed))

    def test_a_database_keeps_its_rows_when_read_and_added_to(self) -> None:
        with closing(sqlite3.connect(self.folder / "old.db")) as database:
            database.row_factory = sqlite3.Row
            stored = {view: [dict(row) for row in database.execute(f'SELECT * FROM "{view}"')]
                      for view in view_columns(self.folder / "old.db")}
        self.assertTrue(stored["results"] and stored["queue_results"] and stored["validation"])
        for step in ("plot line --db old.db --sweep 1 -x regs --gpu a100", "sweep scan.ini --vary smem=0,8K --db old.db"):
            run(step, self.folder)
            for view, rows in stored.items():
                present = ask(f"query --db old.db 'SELECT * FROM {view}'", self.folder)
                lost = [row for row in rows if not any(all(is_same(other[key], row[key]) for key in row) for other in present)]
                self.assertEqual(lost, [], f"{view}, after {step}")

    def test_a_database_gains_the_view_of_its_suites(self) -> None:
        path = self.folder / "old.db"
        before = path.read_bytes()
        # Its first sweep is of one launch, whose mean is its own speedup.
        stored = ask("query --db old.db 'SELECT speedup FROM results WHERE sweep = 1 ORDER BY point'", self.folder)
        lent = ask("query --db old.db suite --sweep 1", self.folder)
        self.assertEqual(path.read_bytes(), before)
        run("sweep scan.ini --vary smem=0,4K --db old.db", self.folder)
        with closing(sqlite3.connect(path)) as database:
            kept = database.execute("SELECT speedup FROM suite WHERE sweep = 1").fetchall()
        for own, mean, (kept_mean,) in zip(stored, lent, kept, strict=True):
            self.assertAlmostEqual(mean["speedup"], own["speedup"])
            self.assertAlmostEqual(kept_mean, own["speedup"])

    def test_a_newer_format_is_refused(self) -> None:
        for name, command in {"scan.ini": "predict scan.ini", "card.ini": "gpus card.ini", "constants.ini": "knobs",
                              "study.sweep": "sweep --file study.sweep --dry-run", "results/run.ini": "validate results",
                              "pipeline.graph": "queues pipeline.graph"}.items():
            path = self.folder / name
            text = path.read_text()
            path.write_text(text.replace("\nformat = ", "\nformat = 9").replace("\nversion = ", "\nversion = 9"))
            done = attempt(command, self.folder, WARPWISE_MODEL="constants.ini")
            self.assertEqual(done.returncode, 1, name)
            self.assertRegex(done.stderr, "newer|version|format")
            path.write_text(text)


def load_tests(loader: unittest.TestLoader, *_: object) -> unittest.TestSuite:
    releases = sorted(FROZEN.iterdir())
    assert releases, f"{FROZEN} is empty"
    return unittest.TestSuite(loader.loadTestsFromTestCase(type("Promises", (Promises,), {"release": release}))
                              for release in releases)


if __name__ == "__main__":
    unittest.main()
