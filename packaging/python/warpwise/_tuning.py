"""Ranks the builds of a kernel."""
import ctypes
import json
import os
import threading
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor

from ._answers import Trial
from ._code import Scratch, Value, conditions_of, options_of, values_text
from ._library import c_list, call, take_text

_Progress = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_size_t, ctypes.c_size_t, ctypes.c_void_p)


def tune(source: str | os.PathLike[str], *, gpu: str, grid: str | int | tuple[int, ...], block: str | int | tuple[int, ...],
         args: Iterable[object], macros: Mapping[str, object] = {}, points: Iterable[Mapping[str, object]] | None = None,
         where: str | Iterable[str] = (), entry: str | None = None, flags: Iterable[str] = (), budget: int | None = None,
         **options: Value) -> list[Trial]:
    """Compiles and runs each combination of `macros`, or each of `points`, or `budget` of them. The fastest is first.

    `grid` and `block` may be expressions of the macros, as in "4096/(BX*TILE),4096/BY".
    """
    scratch = Scratch()
    words = scratch.options(source, args, flags) + conditions_of(where)
    words += [f"vary=macro.{name}={values_text(list(values) if isinstance(values, tuple) else values)}"
              for name, values in macros.items()]
    words += options_of({"gpu": gpu, "grid": grid, "block": block, "entry": entry, "budget": budget, **options})
    listed = None if points is None else json.dumps(list(points), default=lambda scalar: scalar.item()).encode()
    stopped = threading.Event()
    progress = _Progress(lambda _done, _total, _context: not stopped.is_set())
    # The search runs beside this thread, which is then free to take an interrupt.
    with ThreadPoolExecutor(1) as pool:
        try:
            answer = pool.submit(call, "tune", c_list(words), listed, progress, None).result()
        finally:
            stopped.set()
    return [Trial(trial) for trial in json.loads(take_text(answer))]
