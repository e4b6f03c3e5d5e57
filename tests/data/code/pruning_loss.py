"""usage: pruning_loss.py WARPWISE KERNEL.cu...

Searches each kernel twice: pruned, with builds at the tops of the occupancy steps, and exhaustive,
with a build at every cap. The loss is the pruned winner's time, from a real build at its own cap,
over the exhaustive winner's.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

MOST_LOSS = 0.01
# With no profile: a launch that fills the GPU many times over, and one of a wave or two.
ASSUMED_SIZES = ["1", "0.015625"]


def explore(program: str, arguments: list[str]) -> dict[str, Any]:
    done = subprocess.run([program, "explore", "--json", *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def cases_of(kernel: Path) -> list[tuple[str, list[str]]]:
    source = ["--source", str(kernel)]
    profile = kernel.with_suffix(".ini")
    if profile.exists():
        return [(profile.name, [str(profile), *source])]
    return [(f"{kernel.name} x{size}", [*source, "--set", f"work={size}"]) for size in ASSUMED_SIZES]


def main(program: str, kernels: list[str]) -> int:
    losses: list[float] = []
    builds = {"pruned": 0, "exhaustive": 0}
    print(f"{'':24} {'builds':>11}   {'pruned':>9} {'exhaustive':>10} {'loss':>7}")
    for kernel in kernels:
        counts: dict[str, int] = {}
        for name, arguments in cases_of(Path(kernel)):
            answers = {way: explore(program, [*arguments, "--search", way]) for way in builds}
            counts = {way: len(answer["source"]["builds"]) for way, answer in answers.items()}
            pruned, best = (answers[way]["ranked"][0] for way in builds)
            point = ["--regs", str(pruned["regs"]), "--block", str(pruned["block"])]
            real = explore(program, [*arguments, *point])["baseline"]
            losses.append(real["time_us"] / best["time_us"] - 1)
            print(
                f"{name:24} {counts['pruned']:4} of {counts['exhaustive']:3}   "
                f"{pruned['regs']:4}/{pruned['block']:<4} {best['regs']:5}/{best['block']:<4} "
                f"{losses[-1]:7.2%}",
                flush=True,
            )
        builds = {way: builds[way] + counts[way] for way in builds}
    print(
        f"{builds['pruned']} builds in place of {builds['exhaustive']}. Loss: mean "
        f"{sum(losses) / len(losses):.2%}, worst {max(losses):.2%}; "
        f"{sum(loss > MOST_LOSS for loss in losses)} of {len(losses)} over {MOST_LOSS:.0%}."
    )
    return int(max(losses) > MOST_LOSS)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
