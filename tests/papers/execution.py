"""Sets the results of the Warp-Consolidation paper beside the model's, in FOLDER/execution.*."""

import math
from itertools import combinations
from statistics import correlation, fmean, geometric_mean

from common import Row, predict, publish, read_published, table

VARIANTS = ("aggregate", "shuffle", "delegate", "throttle")
GPUS = ("k80", "m40", "p100", "v100")
UNREADABLE = 0.02  # what a bar can be read to
SLOWER = 0.95


def compare(profiles: str, *options: str) -> list[Row]:
    answers = {
        (gpu, name): predict(profiles, "--gpu", gpu, "--set", f"execution={name}", *options)
        for gpu in GPUS
        for name in ("block", *VARIANTS)
    }
    return [
        {
            "kernel": kernel,
            "gpu": gpu,
            "variant": name,
            "published": float(cell[name]),
            "modelled": answers[gpu, "block"][kernel]["time_us"] / answers[gpu, name][kernel]["time_us"],
        }
        for cell in read_published("execution")
        for kernel, gpu in [(cell["kernel"], cell["gpu"])]
        if kernel in answers[gpu, "block"]
        for name in VARIANTS
    ]


def where(rows: list[Row], **wanted: str) -> list[Row]:
    return [row for row in rows if wanted.items() <= row.items()]


def readable(rows: list[Row], side: str = "published") -> list[Row]:
    return [row for row in rows if round(abs(row[side] - 1), 2) > UNREADABLE]


def right_and_faster(rows: list[Row]) -> list[str]:
    """How often the model has the published direction, and how often always saying "faster" has."""
    clear = readable(rows)
    right = fmean((row["published"] - 1) * (row["modelled"] - 1) > 0 for row in clear)
    return [f"{right:.0%}", f"{fmean(row['published'] > 1 for row in clear):.0%}"]


def direction_cells(rows: list[Row]) -> list[str]:
    clear = readable(rows)
    slower = [row for row in clear if row["published"] < 1]
    across = [
        (a["published"] - 1) * (b["published"] - 1) > 0
        for a, b in combinations(clear, 2)
        if (a["kernel"], a["variant"]) == (b["kernel"], b["variant"])
    ]
    logs = [[math.log(row[side]) for row in rows] for side in ("published", "modelled")]
    return [
        str(len(clear)),
        *right_and_faster(rows),
        f"{fmean(across):.0%}",
        f"{sum(row['modelled'] < 1 for row in slower)} of {len(slower)}",
        f"{correlation(*logs):.2f}",
    ]


def geomeans(rows: list[Row]) -> str:
    return " / ".join(f"{geometric_mean(row[side] for row in rows):.2f}" for side in ("published", "modelled"))


def slower_cells(rows: list[Row]) -> list[str]:
    published, modelled = ({row["kernel"] for row in rows if row[side] < SLOWER} for side in ("published", "modelled"))
    return [str(len(kernels)) for kernels in (published, modelled, published & modelled)]


def main() -> None:
    rows = compare("suite:consolidation")
    final = where(rows, variant="throttle")
    kernels = dict.fromkeys(row["kernel"] for row in rows)
    parts = [
        "# Warp-Consolidation (Li et al., ICS 2018)",
        f"The suite `consolidation`: {len(kernels)} of the paper's 32 kernels. Directions are over 4 GPUs, less the\n"
        f"cases whose published speedup is within {UNREADABLE} of 1.",
        table(
            ["variant", "cases", "direction right", 'always "faster"', "the paper on another GPU", "slowdowns found",
             "correlation of logs"],
            [
                *([name, *direction_cells(where(rows, variant=name))] for name in VARIANTS),
                ["all", *direction_cells(rows)],
                ["where the model too is clear of 1", *direction_cells(readable(rows, "modelled"))],
            ],
        ),
        table(
            ["over 5% slower at the end", "published", "modelled", "in both"],
            [[gpu, *slower_cells(where(final, gpu=gpu))] for gpu in GPUS],
        ),
        table(
            ["geometric mean, published / modelled", *GPUS],
            [[name, *(geomeans(where(rows, variant=name, gpu=gpu)) for gpu in GPUS)] for name in VARIANTS],
        ),
        table(
            ["a quarter of k80's warp slots, published / modelled", "aggregate", "delegate"],
            [
                [name, *(geomeans(where(rows, kernel=name, gpu="k80", variant=v)) for v in ("aggregate", "delegate"))]
                for name in ("str", "atx", "cpp")
            ],
        ),
        table(
            ["at the end, published / modelled", *GPUS],
            [[name, *(geomeans(where(final, kernel=name, gpu=gpu)) for gpu in GPUS)] for name in kernels],
        ),
    ]
    publish("execution", parts, rows)


if __name__ == "__main__":
    main()
