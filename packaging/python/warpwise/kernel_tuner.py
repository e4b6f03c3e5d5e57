"""Ranks a Kernel Tuner problem with no GPU, and hands the best few to its runner."""
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kernel_tuner import util
from kernel_tuner.searchspace import Searchspace

from ._answers import Trial
from ._library import Error
from ._tuning import tune

_GRID = ("grid_size_x", "grid_size_y", "grid_size_z")
_SHARED = "warpwise_dynamic_smem"
_MOST_THREADS = 1024


def _macros_of(parameters: dict[str, Any], problem: Mapping[str, Any], block_names: list[str]) -> dict[str, Any]:
    """What Kernel Tuner would define, by its own arithmetic."""
    divisors = [problem.get(f"grid_div_{axis}") for axis in "xyz"]
    block, grid = util.setup_block_and_grid(problem["problem_size"], divisors, parameters, block_names)
    shared = util.get_smem_args(problem.get("smem_args") or {}, parameters).get("size", 0)
    return {**dict(zip(_GRID, grid)), **dict(zip(block_names, block)), _SHARED: shared, **parameters}


def _rank(space: Any, problem: Mapping[str, Any], gpu: str, budget: int | None, flags: Iterable[str]) -> list[Trial]:
    source = problem["kernel_source"]
    source = source[0] if isinstance(source, list) and len(source) == 1 else source
    if not isinstance(source, str | Path) or problem.get("defines") is not None:
        raise Error("warpwise ranks one CUDA file or string with its parameters as macros: no generator, list or `defines`")
    block_names = list(problem.get("block_size_names") or [])
    block_names += util.default_block_size_names[len(block_names):]
    names = list(space.tune_params)
    given = [dict(zip(names, values)) for values in space.sorted_list()]
    trials = tune(source, gpu=gpu, grid=",".join(_GRID), block=",".join(block_names), dynamic_smem=_SHARED,
                  args=problem["arguments"], entry=problem["kernel_name"], flags=["-Dkernel_tuner=1", *flags], budget=budget,
                  points=[_macros_of(parameters, problem, block_names) for parameters in given])
    # A macro's value comes back as text or a number, and the runner wants the user's own objects.
    own = {name: {str(int(value) if isinstance(value, bool) else value): value for value in space.tune_params[name]}
           for name in names}
    for trial in trials:
        found = trial.configuration
        trial["configuration"] = {name: own[name].get(str(found[name]), found[name]) for name in names}
    return trials


def rank(kernel_name: str, kernel_source: str | Path, problem_size: Any, arguments: Sequence[object],
         tune_params: Mapping[str, Sequence[Any]], *, gpu: str, budget: int | None = None, **options: Any) -> list[Trial]:
    """Takes the arguments of `tune_kernel`, and gives the configurations that it tried, the fastest first."""
    problem = {"kernel_name": kernel_name, "kernel_source": kernel_source, "problem_size": problem_size,
               "arguments": arguments, **options}
    space = Searchspace(dict(tune_params), options.get("restrictions"), _MOST_THREADS,
                        options.get("block_size_names") or util.default_block_size_names)
    return _rank(space, problem, gpu, budget, options.get("compiler_options") or ())


@dataclass(frozen=True)
class Shortlist:
    """A strategy for `tune_kernel` that measures only the `best` that warpwise predicts for `gpu`."""

    gpu: str
    best: int = 10
    budget: int | None = None
    compiler_options: Sequence[str] = ()  # Kernel Tuner does not show its own to a strategy

    def tune(self, searchspace: Any, runner: Any, tuning_options: Any) -> Any:
        trials = _rank(searchspace, runner.kernel_options, self.gpu, self.budget, self.compiler_options)
        chosen = [tuple(trial.configuration.values()) for trial in trials if trial.time_us is not None][:self.best]
        if not chosen:
            raise Error(f"no configuration has a time: {trials[0].failure}")
        return runner.run(chosen, tuning_options)
