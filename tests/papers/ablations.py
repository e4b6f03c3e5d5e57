"""Changes one thing at a time in the papers' experiments, to show what a result rests on: FOLDER/ablations.md."""

import re
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import execution
import policies
from common import Row, publish, table, warpwise

Edit = Callable[[str], str]
# What a row changes: each profile's text, and the options of each command.
Ablation = tuple[str, Edit, tuple[str, ...]]


def unchanged(text: str) -> str:
    return text


def without(*sections: str) -> Edit:
    return lambda text: re.sub(rf"^\[({'|'.join(sections)})( \d+)?\]\n(.+\n)*", "", text, flags=re.M)


def with_hint(line: str) -> Edit:
    return lambda text: text.replace("[hints]\n", f"[hints]\n{line}\n")


def all_registers_live(text: str) -> str:
    """Scales the phases, so that the busiest takes all that the launch is given."""
    pattern = re.compile(r"^regs = (\d+)$", re.M)
    given, *phases = map(int, pattern.findall(text))
    launch, heading, rest = text.partition("[phase 1]")
    return launch + heading + pattern.sub(lambda regs: f"regs = {int(regs[1]) * given // max(phases)}", rest)


def no_spare_registers(text: str) -> str:
    return re.sub(r"^regs_needed = .*\n", "", all_registers_live(text), flags=re.M)


BAWS: list[Ablation] = [
    ("As derived", unchanged, ()),
    ("No reuse distances", without("reuse"), ()),
    ("Fetch half as wide", unchanged, ("--set", "fetch.width=0.5")),
    ("Warps arrive with a skew of 0.5", with_hint("arrival_skew = 0.5"), ()),
]
ZORUA: list[Ablation] = [
    ("As derived", unchanged, ()),
    ("The busiest phase uses every register given", all_registers_live, ()),
    ("The same, and any lower cap spills", no_spare_registers, ()),
    ("The default phases, from the paper's averages", without("phase"), ()),
    ("No skew between warps", with_hint("arrival_skew = 0"), ()),
    ("A sixteenth of the work", unchanged, ("--set", "work=0.0625")),
    ("Swapped words are as busy as any", unchanged, ("--set", "zorua.swap_heat=1")),
]
EXECUTION: list[Ablation] = [
    ("As derived", unchanged, ()),
    ("No reuse distances", without("reuse"), ()),
    ("No segments or chains", without("segment"), ()),
    ("One load in flight", with_hint("memory_parallelism = 1"), ()),
    ("Folded warps not interleaved", unchanged, ("--set", "execution.unroll=1")),
    ("Every kernel resized", with_hint("fixed_block_shape = no"), ()),
    ("No index is dynamic", with_hint("dynamic_index_share = 0"), ()),
]


def edited(suite: str, edit: Edit, scratch: Path) -> str:
    path = scratch / f"{suite}.ini"
    path.write_text("\n".join(edit(Path(kernel["file"]).read_text()) for kernel in warpwise("suites", suite)))
    return str(path)


def baws_cells(rows: list[Row]) -> list[str]:
    return [f"{fmean(row[key] for row in rows):.1f}%" for key in ("barrier", *policies.BAWS_GAINS, "bound")]


def zorua_cells(rows: list[Row]) -> list[str]:
    return [
        *(" / ".join(f"{mean(rows, policy):.0f}" for policy in policies.ZORUA_MEANS)
          for mean in (policies.mean_range, policies.mean_loss)),
        " / ".join(policies.agreement(rows, f"{policy}_range") for policy in ("block", "zorua")),
    ]  # fmt: skip


def execution_cells(rows: list[Row]) -> list[str]:
    groups = [*(execution.where(rows, variant=name) for name in execution.VARIANTS), rows]
    return [execution.right_and_faster(group)[0] for group in groups]


def main(scratch: Path) -> None:
    baws = [
        [label, *baws_cells(policies.baws_rows(edited("baws", edit, scratch), *options))]
        for label, edit, options in BAWS
    ]
    zorua = [
        [label, *zorua_cells(policies.zorua_rows(edited("zorua", edit, scratch), scratch / "zorua.db", *options))]
        for label, edit, options in ZORUA
    ]
    forms = [
        [label, *execution_cells(execution.compare(edited("consolidation", edit, scratch), *options))]
        for label, edit, options in EXECUTION
    ]
    parts = [
        "# Ablations",
        table(["BAWS", "At barriers", *(f"Over `{name}`" for name in policies.BAWS_GAINS), "A perfect scheduler"], baws),
        table(["Zorua", "Range: block / warp / zorua", "Porting loss", "Rank correlation of ranges: block / zorua"], zorua),
        table(["Warp-Consolidation, direction right", *execution.VARIANTS, "all"], forms),
    ]
    publish("ablations", parts)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
