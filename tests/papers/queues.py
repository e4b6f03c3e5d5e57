"""Sets the results of Puthoor et al. beside the model's.

usage: queues.py WARPWISE FOLDER
Writes FOLDER/queues.md, which it prints too, and FOLDER/queues.csv for the figure.
"""

import csv
import json
import math
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

INPUTS = Path("data/papers/queues")
POLICIES = ("rr-blind", "rr-tout", "rr-imm", "qp-tout", "qp-imm")
# In the paper's text: qp-imm's gain over each round-robin policy on NW at 6 tiles a task.
HEADLINE = {"rr-blind": 91, "rr-tout": 45, "rr-imm": 43}


class Modelled(NamedTuple):
    makespan_us: float
    idle_percent: float


class Row(NamedTuple):
    workload: str
    granularity: str
    policy: str
    published_idle: float
    modelled_idle: float
    published_speedup: float
    modelled_speedup: float


@cache
def model(name: str, *options: str) -> dict[str, Modelled]:
    command = [sys.argv[1], "queues", str(INPUTS / f"{name}.graph"), "--json", *options]
    answers = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return {a["policy"]: Modelled(a["makespan_us"], 100 * a["idle_share"]) for a in answers}


def compare() -> list[Row]:
    lines = (INPUTS / "published.csv").read_text().splitlines()
    rows = []
    for cell in csv.DictReader(line for line in lines if not line.startswith("#")):
        workload, granularity, policy = cell["workload"], cell["granularity"], cell["policy"]
        answer = model(f"{workload}-{granularity}")[policy]
        speedup = model(f"{workload}-coarse")["rr-tout"].makespan_us / answer.makespan_us
        idle, published = float(cell["idle_percent"]), float(cell["speedup"])
        rows.append(Row(workload, granularity, policy, idle, answer.idle_percent, published, speedup))
    return rows


def table(head: list[str], body: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [head, ["---"] * len(head), *body])


def comparison_table(rows: list[Row]) -> str:
    cases: dict[str, list[str]] = {}
    for r in rows:
        cases.setdefault(f"{r.workload} {r.granularity}", []).append(
            f"{r.published_idle:.0f} / {r.modelled_idle:.0f}%, "
            f"{r.published_speedup:.3g} / {r.modelled_speedup:.3g}x"
        )
    return table(["case", *POLICIES], [[case, *cells] for case, cells in cases.items()])


def agreement_table(rows: list[Row]) -> str:
    body = []
    for workload in dict.fromkeys(r.workload for r in rows):
        own = [r for r in rows if r.workload == workload]
        points = sum(abs(r.modelled_idle - r.published_idle) for r in own) / len(own)
        logs = [abs(math.log(r.modelled_speedup / r.published_speedup)) for r in own]
        factors = [f"{math.exp(x):.2f}" for x in (sum(logs) / len(logs), max(logs))]
        body.append([workload, f"{points:.1f}", *factors])
    return table(["workload", "idle: mean gap, points", "speedup: mean factor off", "worst"], body)


def headline_table(rows: list[Row]) -> str:
    fine = {r.policy: r.published_speedup for r in rows if (r.workload, r.granularity) == ("nw", "fine")}
    body = [
        ["published, 6 tiles", *(f"{gain}x" for gain in HEADLINE.values())],
        ["published, 10 tiles", *(f"{fine['qp-imm'] / fine[p]:.0f}x" for p in HEADLINE)],
    ]
    # The last is no prediction: its task time is inferred again, with qp-tout starting cold.
    for label, name, options in (
        ("6 tiles, no packet delay", "nw-six", ("--packet-us", "0")),
        ("6 tiles", "nw-six", ()),
        ("10 tiles", "nw-fine", ()),
        ("10 tiles, cold start (no prediction)", "nw-fine-cold", ()),
    ):
        answers = model(name, *options)
        gains = (answers[p].makespan_us / answers["qp-imm"].makespan_us for p in HEADLINE)
        body.append([f"modelled, {label}", *(f"{gain:.0f}x" for gain in gains)])
    return table(["NW: qp-imm's gain over", *HEADLINE], body)


def main() -> None:
    folder, rows = Path(sys.argv[2]), compare()
    with (folder / "queues.csv").open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([Row._fields, *rows])
    parts = [
        "# Oversubscribed command queues (Puthoor et al., GPGPU 2018)",
        "Published / modelled: idle time, then speedup over coarse rr-tout. The paper prints no task\n"
        f"times, so ALL TASK TIMES AND THE PACKET DELAY ARE ASSUMED: {INPUTS}/ marks each.\n"
        "NW's comes from the paper's ratio of qp-tout to qp-imm, so that ratio is no evidence.",
        comparison_table(rows),
        agreement_table(rows),
        headline_table(rows),
    ]
    text = "\n\n".join(parts) + "\n"
    (folder / "queues.md").write_text(text)
    print(text)


if __name__ == "__main__":
    main()
