"""Clones the last commit, installs it and packs it, removes the clone, and uses what is left."""
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
import venv
from pathlib import Path

SCRATCH = tempfile.TemporaryDirectory()
TOP = Path(SCRATCH.name)
CLONE, PREFIX, UNPACKED, STAGE = TOP / "clone", TOP / "a prefix", TOP / "unpacked", TOP / "stage"
PACKAGE = TOP / "warpwise.deb"
FROM_WHEEL, FROM_GIT = TOP / "from-wheel", TOP / "from-git"
PIP = Path(os.environ.get("PYTHON_TOOLS", "absent"), "bin/pip")
# The settings of the make that runs these tests must not reach the clone's.
ENVIRONMENT = {key: value for key, value in os.environ.items()
               if not re.match("MAKE|MFLAGS|BUILD$|WERROR|SANITIZE|WARPWISE|PREFIX|DESTDIR", key)}
BASH_COMPLETION = Path("/usr/share/bash-completion/bash_completion")


def attempt(*command: str | Path, cwd: Path = TOP) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=cwd, env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, check=False)


def run(*command: str | Path, cwd: Path = TOP) -> str:
    done = attempt(*command, cwd=cwd)
    assert done.returncode == 0, f"{command}: {done.stdout[-2000:]}{done.stderr[-2000:]}"
    return done.stdout


def skip_unless(is_present: object, name: str) -> None:
    if not is_present:
        print(f"skipped: this needs {name}")
        raise unittest.SkipTest(name)


def files_in(folder: Path) -> set[str]:
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


class Release(unittest.TestCase):
    demo: str
    demo_figure: bytes
    staged: set[str]
    without_libraries: subprocess.CompletedProcess[str]

    @classmethod
    def setUpClass(cls) -> None:
        skip_unless(shutil.which("git") and Path(".git").exists(), "a git checkout")
        run("git", "clone", "--quiet", Path.cwd().as_uri(), CLONE)
        cls.without_libraries = attempt("make", "CC=cc -nostdinc", cwd=CLONE)
        cls.demo = run("make", "--assume-old=deps", "demo", cwd=CLONE)
        cls.demo_figure = (CLONE / "build/demo/heatmap.pdf").read_bytes()
        run("make", "install", f"PREFIX={PREFIX}", cwd=CLONE)
        run("make", "install", f"DESTDIR={STAGE}", cwd=CLONE)
        cls.staged = files_in(STAGE)
        (STAGE / "usr/local/share/warpwise/data/mine.ini").touch()
        run("make", "uninstall", f"DESTDIR={STAGE}", cwd=CLONE)
        if shutil.which("dpkg-shlibdeps"):
            run("make", "deb", cwd=CLONE)
            next(CLONE.glob("build/*.deb")).rename(PACKAGE)
            run("dpkg-deb", "--extract", PACKAGE, UNPACKED)
        cls.install_python_package()
        shutil.rmtree(CLONE)

    @staticmethod
    def install_python_package() -> None:
        """From a wheel that builds its library, and from a git URL, which is given that library to save a build."""
        if not PIP.exists():
            return
        offline = "--quiet", "--no-build-isolation", "--no-index"
        run(PIP, "wheel", *offline, "--wheel-dir", TOP, CLONE / "packaging/python")
        url = f"git+{CLONE.as_uri()}#subdirectory=packaging/python"
        run("env", f"WARPWISE_LIBRARY={CLONE}/build/libwarpwise.so.1", PIP, "install", *offline, "--target", FROM_GIT, url)
        venv.create(FROM_WHEEL)
        run(PIP, "--python", FROM_WHEEL / "bin/python", "install", "--quiet", "--no-index", *TOP.glob("*.whl"))

    def assert_does_the_main_job(self, prefix: Path) -> None:
        folder = Path(tempfile.mkdtemp(dir=TOP))
        program, profile = prefix / "bin/warpwise", prefix / "share/warpwise/data/examples/particles.ini"
        what_if = json.loads(run(program, "predict", profile, "--regs", "128", "--gpu", "h100", "--json", cwd=folder))
        # 65,536 registers hold two blocks of 256 threads with 128 each.
        self.assertEqual((what_if[0]["gpu"], what_if[0]["blocks_per_sm"]), ("h100", 2))
        search = json.loads(run(program, "explore", profile, "--json", cwd=folder))
        run(program, "sweep", profile, "--db", "s.db", "--vary", "regs=24:255", "--vary", "block=32:1024:32", cwd=folder)
        sql = "SELECT count(*) AS points, min(time_us) FILTER (WHERE block = 256) AS least_us FROM results"
        [stored] = json.loads(run(program, "query", "--db", "s.db", "--json", sql, cwd=folder))
        self.assertEqual(stored["points"], 232 * 32)
        # The kernel has shared memory, so the search keeps its block.
        self.assertAlmostEqual(stored["least_us"] / search["ranked"][0]["time_us"], 1)
        run(program, "plot", "heatmap", "--db", "s.db", "-x", "regs", "-y", "block", "-o", "s.pdf", cwd=folder)
        self.assertTrue((folder / "s.pdf").read_bytes().startswith(b"%PDF"))

    def test_the_installed_clone_does_the_main_job(self) -> None:
        self.assert_does_the_main_job(PREFIX)

    def test_the_package_does_the_main_job(self) -> None:
        skip_unless(PACKAGE.exists(), "dpkg-dev")
        self.assert_does_the_main_job(UNPACKED / "usr")
        depends = run("dpkg-deb", "--field", PACKAGE, "Depends")
        for package in ("libgsl", "libsqlite3", "libcsv", "libjansson", "libinih", "zlib1g", "libgomp", "gnuplot"):
            self.assertIn(package, depends)

    def test_a_c_program_builds_against_the_package(self) -> None:
        skip_unless(PACKAGE.exists() and shutil.which("pkg-config"), "dpkg-dev and pkg-config")
        usr = UNPACKED / "usr"
        [lib] = usr.glob("lib/*")
        flags = run("env", f"PKG_CONFIG_PATH={lib}/pkgconfig", "pkg-config", "--cflags", "--libs", "warpwise").split()
        examples = usr / "share/warpwise/data/examples"
        run("cc", "-std=c99", "-Wall", "-Wextra", "-Werror", examples / "caps.c", *flags, "-o", "caps")
        self.assertIn("128 registers, 2 blocks", run("env", f"LD_LIBRARY_PATH={lib}", "./caps", examples / "particles.ini"))

    def test_the_python_package_runs_without_the_checkout(self) -> None:
        skip_unless(FROM_WHEEL.exists(), "the Python packages that `make test` installs")
        job = "import sys, warpwise; print(warpwise.load(sys.argv[1])[0].predict(regs=128, gpu='h100').blocks_per_sm)"
        for path in ("", FROM_GIT):
            self.assertEqual(run("env", f"PYTHONPATH={path}", FROM_WHEEL / "bin/python", "-c", job,
                                 PREFIX / "share/warpwise/data/examples/particles.ini"), "2\n")
        self.assertTrue((FROM_GIT / "warpwise/py.typed").exists())

    def test_lintian_has_no_error_or_warning(self) -> None:
        skip_unless(PACKAGE.exists() and shutil.which("lintian"), "dpkg-dev and lintian")
        run("lintian", "--allow-root", "--fail-on", "error,warning", PACKAGE)

    def test_plain_make_names_what_is_missing(self) -> None:
        self.assertNotEqual(self.without_libraries.returncode, 0)
        self.assertRegex(self.without_libraries.stderr, "(?s)missing: .*libgsl-dev.*make deps")

    def test_the_demo_shows_each_step(self) -> None:
        self.assertRegex(self.demo, "(?s)would take.*the best is.*Added 7424 rows.*heatmap.pdf")
        self.assertTrue(self.demo_figure.startswith(b"%PDF"))

    def test_uninstall_removes_our_files_alone(self) -> None:
        self.assertEqual(self.staged, {f"usr/local/{file}" for file in files_in(PREFIX)})
        self.assertEqual(files_in(STAGE), {"usr/local/share/warpwise/data/mine.ini"})

    def test_the_installed_suite_and_script_lack_no_file(self) -> None:
        suite = shutil.copytree(PREFIX / "share/warpwise/explore/microbench", TOP / "suite")
        self.assertIn("driver/main.cpp", run("make", "--dry-run", "ARCHS=90", cwd=suite))
        self.assertIn("usage:", attempt(PREFIX / "bin/warpwise-slurm").stderr)

    def test_the_man_page_has_every_option_and_knob(self) -> None:
        skip_unless(shutil.which("groff"), "groff")
        done = attempt("groff", "-man", "-ww", "-Tascii", "-P-cbou", PREFIX / "share/man/man1/warpwise.1")
        self.assertEqual(done.stderr, "")
        program = PREFIX / "bin/warpwise"
        commands = re.findall(r"^  (\w+)  ", run(program, "--help"), re.M)
        self.assertIn("predict", commands)
        for command in commands:
            section = re.search(rf"^   warpwise {command}\n(.*?)^ {{0,3}}\S", done.stdout, re.M | re.S)
            assert section, command
            for option in set(re.findall(r"\[(--[\w-]+)", run(program, command, "--usage"))) - {"--help", "--usage"}:
                self.assertRegex(section[1], rf"(?m)^ {{7}}(-\w, )?{option}\b")
        for knob in json.loads(run(program, "knobs", "--json")):
            self.assertRegex(done.stdout, rf"(?m)^ {{7}}{re.escape(knob['name'])}\s")

    def completions(self, line: str) -> list[str]:
        """What Tab offers at the end of the line, which is split into words as bash splits it."""
        skip_unless(BASH_COMPLETION.exists(), "bash-completion")
        words = ["warpwise", *re.findall(r"=|[^ =]+", line)] + [""] * line.endswith(" ")
        return sorted(run("bash", "-c", f"""
            PATH=$1/bin:$PATH
            . {BASH_COMPLETION}; . "$1/share/bash-completion/completions/warpwise"
            COMP_LINE="warpwise $2" COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
            COMP_POINT=${{#COMP_LINE}}
            _warpwise warpwise
            printf '%s\\n' "${{COMPREPLY[@]}}"
        """, "bash", PREFIX, line, cwd=PREFIX / "share/warpwise/data/examples").split())

    def test_completion(self) -> None:
        for line, offered in {
            "pre": ["predict"],
            "predict parti": ["particles.ini"],
            "predict p.csv --re": ["--regs", "--require"],
            "predict p.csv --json --bli": ["--blind"],
            "predict p.csv --regs ": [],
            "predict p.csv --gpu rtx409": ["rtx4090"],
            "predict p.csv --gpu=rtx409": ["rtx4090"],
            "predict p.csv --set gpu.sm_c": ["gpu.sm_count="],
            "predict p.csv --set scheduler=ba": ["baws"],
            "sweep p.csv --vary=scheduler=lrr,g": ["lrr,gto"],
            "sweep p.csv --vary gpu=a100,rtx409": ["a100,rtx4090"],
            "sweep --file stu": ["study.sweep"],
            "import --outp": ["--output"],
            "plot heat": ["heatmap"],
            "plot queue-": ["queue-bars", "queue-lines"],
            "plot heatmap -x carve": ["carveout"],
            "gpus rtx409": ["rtx4090"],
        }.items():
            self.assertEqual(self.completions(line), offered, line)


if __name__ == "__main__":
    unittest.main()
