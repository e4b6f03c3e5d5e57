"""Sets the results of the BAWS and Zorua papers beside the model's, in FOLDER/baws.* and zorua.*."""

import sys
from pathlib import Path
from statistics import fmean, geometric_mean

from common import INPUTS, Row, predict, publish, rank_correlation, read_published, table, warpwise

# In its abstract: baws's mean and largest gain over each scheduler, in percent.
BAWS_GAINS = {"lrr": (17, 35), "gto": (9, 30), "saws": (7, 27)}
# In its text, in percent: the mean performance range and the mean of the worst porting losses.
ZORUA_MEANS = {"block": (96.6, 52.7), "warp": (88.3, 51.0), "zorua": (48.2, 23.9)}
ZORUA_FIGURES = {
    "block_range": "range: block", "zorua_range": "zorua", "block_loss": "porting loss: block",
    "warp_loss": "warp", "zorua_loss": "zorua", "best_gain": "zorua's gain at the best point",
    "warp_warps": "more schedulable warps: warp", "zorua_warps": "zorua",
}  # fmt: skip
GPUS = ",".join(f"{INPUTS}/zorua/gpu-{name}.ini" for name in ("fermi", "kepler", "maxwell"))


def baws_rows(profiles: str, *options: str) -> list[Row]:
    under = {
        name: predict(profiles, "--gpu", "gtx480", "--set", f"scheduler={name}", *options)
        for name in (*BAWS_GAINS, "baws")
    }
    return [
        {
            "application": key,
            "barrier": 100 * lrr["stalls"]["barrier"],
            **{name: 100 * (under[name][key]["time_us"] / under["baws"][key]["time_us"] - 1) for name in BAWS_GAINS},
            "bound": 100 * (lrr["time_us"] / lrr["policy"]["scheduler_bound_us"] - 1),
        }
        for key, lrr in under["lrr"].items()
    ]


def baws() -> None:
    rows = baws_rows("suite:baws")
    gains = [*BAWS_GAINS, "bound"]
    body = [[r["application"], f"{r['barrier']:.0f}%", *(f"{r[g]:+.1f}%" for g in gains)] for r in rows]
    for label, summary, place in (("mean", fmean, 0), ("largest", max, 1)):
        body.append([f"modelled {label}", "", *(f"{summary(r[g] for r in rows):+.1f}%" for g in gains)])
        body.append([f"published {label}", "", *(f"+{g[place]}%" for g in BAWS_GAINS.values()), ""])
    head = ["application", "at barriers", *(f"baws over {name}" for name in BAWS_GAINS), "bound over lrr"]
    means = [
        {"over": name, "published": gain[0], "modelled": fmean(r[name] for r in rows)}
        for name, gain in BAWS_GAINS.items()
    ]
    note = "The suite `baws` on a GTX 480: 5 of the paper's 13 applications."
    publish("baws", ["# Barrier-aware warp scheduling", note, table(head, body)], means)


def zorua_row(profiles: str, database: str, published: Row, options: tuple[str, ...]) -> Row:
    name, per_thread = published["application"], int(published["smem_per_thread"])
    axes = ["--vary", f"regs={published['regs']}", "--vary", f"block={published['block']}"]
    if per_thread:
        sizes = ":".join(str(per_thread * int(threads)) for threads in published["block"].split(":"))
        axes += ["--vary", f"smem={sizes}", "--where", f"smem=={per_thread}*block"]
    warpwise(
        "sweep", profiles, "--launch", name, "--db", database, "--name", name, "--set", "scheduler=gto",
        "--vary", f"gpu={GPUS}", "--vary", f"allocation={','.join(ZORUA_MEANS)}", *axes, *options,
    )  # fmt: skip
    answers = warpwise(
        "query", "--db", database,
        "SELECT allocation, range, best_us, (SELECT max(loss) FROM porting_loss p "
        "WHERE p.sweep = r.sweep AND p.allocation = r.allocation) AS loss, "
        "(SELECT avg(working_warps * (1 - stall_barrier - stall_block_exit)) FROM results p "
        "WHERE p.sweep = r.sweep AND p.allocation = r.allocation AND p.gpu = r.gpu AND time_us > 0) AS warps "
        "FROM performance_range r "
        "WHERE gpu = 'gpu-fermi' AND sweep = (SELECT max(sweep) FROM sweeps)",
    )  # fmt: skip
    of = {answer["allocation"]: answer for answer in answers}
    block_best, zorua_best = float(published["block_best"]), float(published["zorua_best"])
    row: Row = {
        "application": name,
        "published_block_range": 100 * (block_best - 1),
        "published_zorua_range": 100 * (zorua_best / float(published["zorua_worst"]) - 1),
        "published_best_gain": 100 * (zorua_best / block_best - 1),
        "best_gain": 100 * (of["block"]["best_us"] / of["zorua"]["best_us"] - 1),
    }
    for policy in ZORUA_MEANS:
        row[f"{policy}_range"] = 100 * of[policy]["range"]
        row[f"{policy}_loss"] = 100 * of[policy]["loss"]
        row[f"published_{policy}_loss"] = float(published[f"{policy}_loss"])
    for policy in ("warp", "zorua"):
        row[f"{policy}_warps"] = 100 * (of[policy]["warps"] / of["block"]["warps"] - 1)
        row[f"published_{policy}_warps"] = 100 * (float(published[f"{policy}_warps"]) - 1)
    return row


def zorua_rows(profiles: str, database: Path, *options: str) -> list[Row]:
    database.unlink(missing_ok=True)
    return [zorua_row(profiles, str(database), cell, options) for cell in read_published("zorua")]


def mean_range(rows: list[Row], policy: str) -> float:
    """The paper's mean is this one: over its own charts it gives 96.3 and 48.1."""
    return geometric_mean(row[f"{policy}_range"] for row in rows)


def mean_loss(rows: list[Row], policy: str) -> float:
    return fmean(row[f"{policy}_loss"] for row in rows)


def agreement(rows: list[Row], figure: str) -> str:
    return f"{rank_correlation((r['published_' + figure] for r in rows), (r[figure] for r in rows)):.2f}"


def zorua() -> None:
    rows = zorua_rows("suite:zorua", Path(sys.argv[2]) / "zorua.db")
    body = [[r["application"], *(f"{r['published_' + f]:.0f} / {r[f]:.0f}" for f in ZORUA_FIGURES)] for r in rows]
    body.append(["rank correlation", *(agreement(rows, figure) for figure in ZORUA_FIGURES)])
    means = [
        [policy, f"{spread} / {mean_range(rows, policy):.1f}", f"{loss} / {mean_loss(rows, policy):.1f}"]
        for policy, (spread, loss) in ZORUA_MEANS.items()
    ]
    parts = [
        "# Zorua",
        "The suite `zorua`, between the ends of the paper's sweeps. Published / modelled, in percent.",
        table(["allocation", "performance range", "worst porting loss"], means),
        table(["application", *ZORUA_FIGURES.values()], body),
    ]
    publish("zorua", parts, rows)


if __name__ == "__main__":
    baws()
    zorua()
