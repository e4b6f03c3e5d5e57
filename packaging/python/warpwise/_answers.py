"""The library's JSON, with its keys as attributes too. The manual lists them all."""
from typing import Any


class Answer(dict[str, Any]):
    """A dict, so that pandas takes a list of them."""

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(f"no '{key}' here; there are {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Prediction(Answer):
    """An object of `warpwise predict --json`. The times are None where it cannot launch."""

    kernel: str
    gpu: str
    block: int
    regs: int
    regs_used: int
    launchable: bool
    blocks_per_sm: int
    warps_per_sm: int
    occupancy: float
    time_us: float | None
    time_low_us: float | None
    time_high_us: float | None
    speedup: float | None
    reason: str | None
    bottleneck: str
    stalls: dict[str, float] | None
    warnings: list[str]
    assumptions: list[str]


class Finding(Answer):
    """One of the findings of `warpwise advise --json`."""

    fix: str
    speedup: float
    speedup_low: float
    speedup_high: float
    gains_nothing: bool
    needs_rewrite: bool
    where: list[dict[str, Any]]
    why: str
    how: str


class Trial(Answer):
    """One configuration of a tuning. Where it has no time, `failure` says why."""

    configuration: dict[str, Any]
    time_us: float | None
    time_low_us: float | None
    time_high_us: float | None
    failure: str | None
