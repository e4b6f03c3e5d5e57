"""What the papers' experiments share. Each is run as: SCRIPT WARPWISE FOLDER."""

import csv
import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from statistics import correlation
from typing import Any

INPUTS = Path("data/papers")

Row = dict[str, Any]


def warpwise(*arguments: str) -> Any:
    done = subprocess.run([sys.argv[1], *arguments, "--json"], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def predict(profiles: str, *options: str) -> dict[str, Row]:
    return {answer["launch"]: answer for answer in warpwise("predict", profiles, *options)}


def read_published(paper: str) -> list[Row]:
    lines = (INPUTS / paper / "published.csv").read_text().splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


def rank_correlation(first: Iterable[float], second: Iterable[float]) -> float:
    def ranks(values: list[float]) -> list[float]:
        return [sum(other < value for other in values) + values.count(value) / 2 for value in values]

    return correlation(ranks(list(first)), ranks(list(second)))


def table(head: list[str], body: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [head, ["---"] * len(head), *body])


def publish(name: str, parts: list[str], rows: list[Row] | None = None) -> None:
    """Writes FOLDER/NAME.md, which it prints too, and the rows as NAME.csv for a figure."""
    folder = Path(sys.argv[2])
    text = "\n\n".join(parts) + "\n"
    (folder / f"{name}.md").write_text(text)
    print(text)
    if rows:
        with (folder / f"{name}.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
