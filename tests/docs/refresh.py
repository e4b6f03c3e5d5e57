"""Writes the pages' output fences, and the README's scores and figure: refresh.py [BENCHMARK...]."""
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from pages import PAGES, README, refreshed, scratch_folder

SPEED = Path("docs/internals/speed.md")


def measure_speed(benchmarks: list[str]) -> None:
    processor = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    lines = f"On {os.cpu_count()} cores of {processor[1] if processor else os.uname().machine}:\n"
    for benchmark in benchmarks:  # one that misses its target says so in its line
        lines += subprocess.run([benchmark], stdout=subprocess.PIPE, text=True, check=False).stdout
    SPEED.write_text(re.sub(r"(<!-- bench -->\n```text\n)[^`]*", lambda match: match[1] + lines, SPEED.read_text()))


def refresh(page: Path) -> None:
    with scratch_folder() as folder:
        page.write_text(refreshed(page, folder))
        if page == README:
            shutil.copyfile(folder / "heatmap.png", "docs/heatmap.png")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure_speed(sys.argv[1:])
    for stale in PAGES:
        if "<!-- output -->\n" in stale.read_text():
            refresh(stale)
