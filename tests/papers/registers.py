"""The register and thread paper's experiment, in FOLDER/registers.*: joint search against each knob alone."""

from statistics import fmean

from common import Row, publish, table, warpwise

SUITES = ("rodinia", "consolidation")
# In its abstract: the mean and the largest speedup.
PUBLISHED = (1.33, 1.73)
SEARCHES = {"regs": "registers alone", "block": "block alone", "joint": "both", "pruned": "both, pruned"}


def search(suite: str, kernel: str) -> Row:
    whole, pruned = (
        warpwise("explore", f"suite:{suite}", "--launch", kernel, "--gpu", "gtx480", "--search", method)
        for method in ("exhaustive", "pruned")
    )
    return {
        "suite": suite,
        "kernel": kernel,
        **{knob: whole["alone"][knob]["speedup"] for knob in ("regs", "block")},
        "joint": whole["best_today"]["speedup"],
        "pruned": pruned["best_today"]["speedup"],
        "points": whole["evaluated"],
        "pruned_points": pruned["evaluated"],
        "shortlist": len(pruned["shortlist"]),
    }


def cells(label: str, rows: list[Row]) -> list[str]:
    speedups = (f"{fmean(row[key] for row in rows):.2f}" for key in SEARCHES)
    points = (f"{fmean(row[key] for row in rows):.0f}" for key in ("points", "pruned_points", "shortlist"))
    return [label, *speedups, *points]


def main() -> None:
    rows = [search(suite, kernel["launch"]) for suite in SUITES for kernel in warpwise("suites", suite)]
    head = [*SEARCHES.values(), "points", "pruned", "shortlist"]
    means = [cells(suite, [row for row in rows if row["suite"] == suite]) for suite in SUITES]
    synergy = [row["kernel"] for row in rows if row["joint"] > 1.01 * max(row["regs"], row["block"])]
    lost = max(row["joint"] / row["pruned"] - 1 for row in rows)
    parts = [
        "# Register and thread structure (Liang et al., ASP-DAC 2013)",
        "Speedups over the kernel as written, on a GTX 480. A block size that the code does not allow is left out.\n"
        f"The paper has {PUBLISHED[0]} on average and {PUBLISHED[1]} at most, on kernels that its abstract does not name.",
        table(["mean", *head], means),
        f"Both knobs beat the better one by over 1% on: {', '.join(synergy) or 'none'}. Pruning loses at most {lost:.1%}.",
        table(["kernel", *head], [cells(f"{row['suite']}: {row['kernel']}", [row]) for row in rows]),
    ]
    publish("registers", parts, rows)


if __name__ == "__main__":
    main()
