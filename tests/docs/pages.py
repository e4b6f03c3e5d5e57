"""Reads the README and the manual, and runs their commands. WARPWISE is the program."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

README, ACCURACY = Path("README.md"), Path("docs/accuracy.md")
PAGES = [README, Path("CREDITS.md"), *sorted(Path("docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^```(?P<language>sh|python)\n(?P<code>.*?)^```$"
                     r"(?:\n\n<!-- output -->\n```text\n(?P<output>.*?)^```$)?", re.M | re.S)
NEEDS_NVCC = re.compile(r"\.(cu|ptx)\b")
HEADLINE = re.compile(r"(?<=<!-- headline -->\n).*?(?=<!-- end -->)", re.S)
HEADLINE_ROWS = ("| Task", "| ---", "| launches, blind: me", "| what-if", "| 80% intervals: %")


class MissingTool(Exception):
    pass


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder with the shipped files that an installation has too."""
    with tempfile.TemporaryDirectory() as name:
        for shipped in ("data/examples", "data/papers"):
            shutil.copytree(shipped, Path(name, shipped))
        yield Path(name)


def has_latex_package(name: str) -> bool:
    return bool(shutil.which("pdflatex") and subprocess.run(["kpsewhich", f"{name}.sty"], capture_output=True,
                                                            check=False).stdout)


def interpreter_for(language: str, code: str) -> list[str]:
    if language == "sh":
        if NEEDS_NVCC.search(code) and not (shutil.which("nvcc") and shutil.which("nvdisasm")):
            raise MissingTool("nvcc or nvdisasm")
        if "pdflatex" in code and not has_latex_package("booktabs"):
            raise MissingTool("pdflatex with booktabs")
        return ["bash", "-eo", "pipefail"]
    has_pandas = "import importlib.util; exit(not importlib.util.find_spec('pandas'))"
    for python in filter(shutil.which, (f"{os.environ.get('PYTHON_TOOLS')}/bin/python", sys.executable)):
        if subprocess.run([python, "-c", has_pandas], check=False).returncode == 0:
            return [python]
    raise MissingTool("pandas")


def run(language: str, code: str, folder: Path) -> str:
    environment = {key: value for key, value in os.environ.items() if key != "WARPWISE_MODEL"}
    environment["PATH"] = f"{Path(os.environ['WARPWISE']).parent}:{os.environ['PATH']}"
    environment["PYTHONPATH"] = str(Path("packaging/python").resolve())
    environment["LD_LIBRARY_PATH"] = str(Path(os.environ["WARPWISE"]).parent)
    environment["PYTHONDONTWRITEBYTECODE"] = "1"
    environment["XDG_CACHE_HOME"] = str(folder / ".cache")
    environment["OMP_WAIT_POLICY"] = "passive"  # pages run side by side, so a spinning thread takes another's core
    done = subprocess.run([*interpreter_for(language, code), "-c", code], cwd=folder, env=environment, text=True,
                          stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode != 0:
        raise AssertionError(f"exit status {done.returncode} from:\n{code}\n{done.stderr[-2000:]}")
    return done.stdout


def refreshed(page: Path, folder: Path) -> str:
    """Runs the page's fences in order. Returns its text with their present output, and the present scores."""
    def with_output(fence: re.Match[str]) -> str:
        output = run(fence["language"], fence["code"], folder)
        if fence["output"] is None:
            return fence[0]
        return f"{fence.string[fence.start():fence.start('output')]}{output}```"

    scores = "".join(row for row in ACCURACY.read_text().splitlines(True) if row.startswith(HEADLINE_ROWS))
    return HEADLINE.sub(lambda _: scores, COMMAND.sub(with_output, page.read_text()))
