"""Launches, and the questions that can be put to them."""
import json
import os
import warnings
import weakref
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ._answers import Finding, Prediction
from ._code import Scratch, Value, conditions_of, options_of, values_text
from ._library import Error, c_list, c_text, call, library, take_text

Table = dict[str, Sequence[Any]]
FIGURES = ("launchable", "time_us", "time_low_us", "time_high_us", "speedup", "occupancy", "regs_used", "bottleneck")
# Code is built and run again for these.
_REBUILT = ("gpu", "block", "regs")
# Between pieces, Python can take an interrupt.
_POINTS_A_PIECE = 1 << 15


class _Profile:
    def __init__(self, path: str | os.PathLike[str] | None, options: list[str]) -> None:
        self.handle = call("open", None if path is None else c_text(path), c_list(options))
        weakref.finalize(self, library.warpwise_close, self.handle)
        for line in library.warpwise_warnings(self.handle).decode(errors="replace").splitlines():
            warnings.warn(line, stacklevel=3)


class Launch:
    """One launch of a kernel. Knobs are keywords, or a mapping where their names hold a dot."""

    def __init__(self, profile: _Profile, place: int, code: tuple[list[str], Scratch] | None = None) -> None:
        self._profile, self._place, self._code = profile, place, code
        self.id: str = library.warpwise_launch_id(profile.handle, place).decode(errors="replace")
        self.kernel: str = library.warpwise_launch_kernel(profile.handle, place).decode(errors="replace")

    def __repr__(self) -> str:
        return f"<warpwise.Launch {self.id}: {self.kernel}>"

    def _built_for(self, knobs: Mapping[str, object]) -> _Profile:
        axes = [f"vary={name}={values_text([value] if isinstance(value, tuple) else value)}"
                for name, value in knobs.items() if name in _REBUILT and value is not None]
        return _Profile(None, self._code[0] + axes) if self._code and axes else self._profile

    def _ask(self, question: str, knobs: Mapping[str, object]) -> Any:
        profile = self._built_for(knobs)
        return json.loads(take_text(call(question, profile.handle, self._place, c_list(options_of(knobs)))))

    def predict(self, knobs: Mapping[str, Value] = {}, /, **more: Value) -> Prediction:
        """As in `predict(regs=128, gpu="h100")` or `predict({"gpu.sm_count": "2x"})`."""
        return Prediction(self._ask("predict", {**knobs, **more}))

    def advise(self, knobs: Mapping[str, Value] = {}, /, **more: Value) -> list[Finding]:
        """The priced fixes, the largest gain first."""
        answer = self._ask("advise", {**knobs, **more})
        if answer["findings"] is None:
            raise Error(" ".join(["the kernel cannot launch.", *answer["advice"]]))
        for warning in answer["warnings"]:
            warnings.warn(warning, stacklevel=2)
        return [Finding(finding) for finding in answer["findings"]]

    @contextmanager
    def _batch(self, knobs: Mapping[str, object], options: list[str], columns: Sequence[str]) -> Iterator[int]:
        profile = self._built_for(knobs)
        batch = call("batch_open", profile.handle, self._place, c_list(options), c_list(columns))
        try:
            yield batch
        finally:
            library.warpwise_batch_close(batch)

    def sweep(self, axes: Mapping[str, object] = {}, /, *, where: str | Iterable[str] = (),
              fixed: Mapping[str, Value] = {}, figures: Sequence[str] = FIGURES, **more: object) -> Table:
        """Every combination, as in `sweep(regs=range(24, 256), gpu=["a100", "h100"])`, by column, for pandas.

        The speedup is over the launch under `fixed` alone. What is unknown is NaN, or None among words.
        """
        varied = {name: list(values) if isinstance(values, tuple | Iterator) else values
                  for name, values in {**axes, **more}.items()}
        options = [f"vary={name}={values_text(values)}" for name, values in varied.items()]
        columns = list(dict.fromkeys([*varied, *(["block_x"] if "x" in values_text(varied.get("block", "")) else []), *figures]))
        with self._batch({**fixed, **varied}, options + options_of(fixed) + conditions_of(where), columns) as batch:
            rows, piece = array("d"), array("d", [0]) * (_POINTS_A_PIECE * len(columns))
            for first in range(0, library.warpwise_batch_size(batch), _POINTS_A_PIECE):
                count = library.warpwise_batch_sweep(batch, first, _POINTS_A_PIECE, piece.buffer_info()[0])
                rows += piece[:count * len(columns)]
            return _table(batch, rows, columns)

    def evaluate(self, points: Mapping[str, Iterable[float]], /, *, fixed: Mapping[str, Value] = {},
                 figures: Sequence[str] = FIGURES) -> Table:
        """Points of your own, as a column of numbers for each knob; a data frame serves. A row for each."""
        given = {name: array("d", points[name]) for name in points}
        counts = {len(column) for column in given.values()}
        if len(counts) != 1:
            raise Error("give one or more knobs, with as many values for each")
        count, columns = counts.pop(), list(dict.fromkeys([*given, *figures]))
        values, rows = (array("d", [0]) * (count * len(names)) for names in (given, columns))
        for place, column in enumerate(given.values()):
            values[place::len(given)] = column
        distinct = {name: [f"{value:g}" for value in set(given[name])] for name in _REBUILT if name in given and self._code}
        with self._batch({**fixed, **distinct}, options_of(fixed), columns) as batch:
            call("batch_points", batch, c_list(given), values.buffer_info()[0], count, rows.buffer_info()[0])
            return _table(batch, rows, columns)


def _label(batch: int, place: int, value: float) -> str | None:
    address = library.warpwise_batch_label(batch, place, value)
    return take_text(address) if address else None


def _table(batch: int, rows: "array[float]", columns: Sequence[str]) -> Table:
    table: Table = {}
    for place, name in enumerate(columns):
        table[name] = numbers = rows[place::len(columns)]
        if _label(batch, place, 0) or _label(batch, place, 1):
            labels = {value: _label(batch, place, value) for value in set(numbers) if value == value}
            table[name] = list(map(labels.get, numbers))
    return table


def load(path: str | os.PathLike[str], *, launch: str | int | None = None, kernel: str | None = None,
         blind: bool = False, **options: Value) -> list[Launch]:
    """The launches of a profile in any form. Other options are the command line's, as in gpu="a100"."""
    words = options_of({"launch": launch, "kernel": kernel, **{k.replace("nvcc_", "nvcc-"): v for k, v in options.items()}})
    profile = _Profile(path, words + ["blind"] * blind)
    return [Launch(profile, place) for place in range(library.warpwise_launch_count(profile.handle))]


def from_source(source: str | os.PathLike[str], *, gpu: str, grid: int | tuple[int, ...], block: int | tuple[int, ...],
                args: Iterable[object], entry: str | None = None, defines: Mapping[str, object] = {},
                flags: Iterable[str] = (), **options: Value) -> Launch:
    """Compiles a .cu or .ptx file, or such text, or takes a cubin, and runs it on the CPU.

    An argument is a number, an array or tensor, or a Buffer. Other options are the command line's, as in smem=4096.
    """
    scratch = Scratch()
    words = scratch.options(source, args, flags) + [f"define={definition}" for definition in options_of(defines)]
    words += options_of({"gpu": gpu, "grid": grid, "block": block, "entry": entry, **options})
    return Launch(_Profile(None, words), 0, (words, scratch))
