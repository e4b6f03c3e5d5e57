"""What a script can see of the program, as a list of names. WARPWISE is the program."""
import ast
import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

FROZEN = Path("tests/release/frozen").resolve()


def attempt(arguments: str, folder: Path, **environment: str) -> subprocess.CompletedProcess[str]:
    inherited = {key: value for key, value in os.environ.items() if key != "WARPWISE_MODEL"}
    return subprocess.run([os.environ["WARPWISE"], *shlex.split(arguments)], cwd=folder, env=inherited | environment,
                          stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)


def run(arguments: str, folder: Path, **environment: str) -> str:
    done = attempt(arguments, folder, **environment)
    assert done.returncode == 0, f"warpwise {arguments}: {done.stderr}"
    return done.stdout


def ask(arguments: str, folder: Path, **environment: str) -> Any:
    return json.loads(run(f"{arguments} --json", folder, **environment))


@contextmanager
def thawed(release: Path) -> Iterator[Path]:
    """A copy of a release's files, with its database as old.db."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(release, Path(name, "files")))
        with closing(sqlite3.connect(folder / "old.db")) as database:
            database.executescript((folder / "database.sql").read_text())
        yield folder


def key_paths(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, member in value.items():
            yield f"{path}.{key}"
            yield from key_paths(member, f"{path}.{key}")


def view_columns(path: Path) -> dict[str, list[str]]:
    with closing(sqlite3.connect(path)) as database:
        views = [name for name, in database.execute("SELECT name FROM sqlite_master WHERE type = 'view'")]
        return {view: [row[1] for row in database.execute(f'PRAGMA table_info("{view}")')] for view in views}


def c_declarations() -> list[str]:
    header = re.sub(r"/\*.*?\*/", "", Path("explore/api/warpwise.h").read_text(), flags=re.S)
    return [" ".join(found.split()) for found in re.findall(r"^\w[^;{}#]*\bwarpwise_\w+\([^;]*\);", header, re.M)]


def python_names(body: list[ast.stmt], scope: str) -> Iterator[str]:
    """Public classes, fields and functions, with each parameter and its place where that counts."""
    for node in body:
        if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name) and not node.target.id.startswith("_"):
            yield f"{scope}{node.target.id}"
        elif isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            yield f"{scope}{node.name}"
            yield from python_names(node.body, f"{scope}{node.name}.")
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            in_order = node.args.posonlyargs + node.args.args
            yield from (f"{scope}{node.name}({place}: {arg.arg})" for place, arg in enumerate(in_order))
            yield from (f"{scope}{node.name}({arg.arg}=)" for arg in node.args.kwonlyargs)


def python_interface() -> Iterator[str]:
    package = Path("packaging/python/warpwise")
    exported = ast.literal_eval(re.findall(r"__all__ = (.*)", (package / "__init__.py").read_text())[0])
    for path in sorted(package.glob("*.py")):
        body = ast.parse(path.read_text()).body
        if path.stem.startswith("_"):
            yield from python_names([node for node in body if getattr(node, "name", None) in exported], "")
        else:
            yield from python_names(body, f"{path.stem}.")


def describe(script: list[str], folder: Path) -> dict[str, list[str]]:
    """Runs the script, which writes new.db. A later release may only add to each list."""
    names = {"C library": c_declarations(), "Python package": list(python_interface())}
    for command in re.findall(r"^  (\w+)  ", run("--help", folder), re.M):
        usage = run(f"{command} --usage", folder)
        names[f"options of {command}"] = re.findall(r"\[(--[\w-]+=?|-\w )", usage)
    names["kinds of figure"] = re.findall(r"^  ([\w-]+)  ", run("plot --help", folder).partition("Kinds:")[2], re.M)
    names["GPUs"] = [gpu["name"] for gpu in ask("gpus", folder)]
    knobs = ask("knobs", folder)
    names["knobs"] = [knob["name"] for knob in knobs]
    names["choices"] = [f"{knob['name']}={choice}" for knob in knobs for choice in knob["choices"] or []]
    for line in script:
        done = attempt(f"{line} --json", folder)
        keys = key_paths(json.loads(done.stdout)) if done.returncode == 0 else []
        names[f"warpwise {line}"] = [f"exit status {done.returncode}", *keys]
    names |= {f"columns of {view}": columns for view, columns in view_columns(folder / "new.db").items()}
    return {group: list(dict.fromkeys(members)) for group, members in names.items()}
