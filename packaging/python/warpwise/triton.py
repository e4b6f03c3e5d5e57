"""Predicts Triton kernels for a GPU that need not be here, and prunes an autotuner's configurations."""
import math
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend
from triton.compiler.errors import CompilationError
from triton.runtime.errors import PTXASError
from triton.runtime.jit import create_function_from_signature

from ._code import Buffer, Scratch, value_text
from ._launch import Launch, from_source
from ._library import Error, architecture

_WARP_THREADS = 32
_TYPES = {"u1": "u8", "i1": "u8", "fp16": "f16", "fp32": "f32", "fp64": "f64"}


@dataclass(frozen=True)
class Tensor:
    """Stands for an aligned tensor where there is none, as in Tensor(tl.float32, 1 << 20)."""

    dtype: Any
    elements: int

    @property
    def nbytes(self) -> int:
        return self.elements * max(int(self.dtype.primitive_bitwidth) // 8, 1)

    def data_ptr(self) -> int:
        return 0


def _launch_of(code: Any, compiled: Any, gpu: str, grid: tuple[int, ...], args: Iterable[object]) -> Launch:
    kinds = [kind for kind in compiled.src.signature.values() if kind != "constexpr"]
    given = list(args)
    if len(given) != len(kinds):
        raise Error(f"the kernel takes {len(kinds)} arguments that are not constants ({', '.join(map(str, kinds))})")
    given = [f"{_TYPES.get(kind, kind)}:{value_text(value)}" if isinstance(value, int | float) else value
             for kind, value in zip(kinds, given)]
    declared = re.split(r"\.entry", compiled.asm["ptx"])[-1].split(")")[0].count(".param")
    # Triton adds pointers to scratch memory of its own.
    given += [Buffer(1 << 30)] * (declared - len(given))
    return from_source(code, gpu=gpu, grid=tuple(grid), block=compiled.metadata.num_warps * _WARP_THREADS, args=given,
                       smem=compiled.metadata.shared)


def from_compiled(compiled: Any, *, gpu: str, grid: tuple[int, ...], args: Iterable[object]) -> Launch:
    """A kernel from `triton.compile`, with its arguments but those that became constants."""
    return _launch_of(compiled.asm["ptx"], compiled, gpu, grid, args)


def _compile(kernel: Any, gpu: str, args: tuple[object, ...], named: dict[str, Any]) -> tuple[Any, dict[str, Any], list[object]]:
    """Specialises as a launch would. Gives the kernel, all arguments by name, and those that it still takes."""
    target = architecture(gpu)
    if not target.startswith("sm_"):
        raise Error(f"{gpu} is {target}; warpwise runs only NVIDIA's code")
    backend = make_backend(GPUTarget("cuda", int(target[3:]), _WARP_THREADS))
    bound, kinds, options = create_function_from_signature(kernel.signature, kernel.params, backend)(*args, **named)
    options, signature, constants, attributes = kernel._pack_args(backend, named, bound, kinds, options)
    compiled = triton.compile(ASTSource(kernel, signature, constants, attributes), backend.target, options.__dict__)
    return compiled, bound, [bound[name] for name, kind in signature.items() if kind != "constexpr"]


def from_jit(kernel: Any, *args: object, gpu: str, grid: Any, **named: Any) -> Launch:
    """What `kernel[grid](*args, **named)` would launch on that GPU."""
    compiled, bound, taken = _compile(kernel, gpu, args, named)
    return from_compiled(compiled, gpu=gpu, grid=grid(bound) if callable(grid) else grid, args=taken)


def perf_model(kernel: Any, *, gpu: str) -> Callable[..., float]:
    """For `triton.autotune(..., prune_configs_by={"perf_model": ..., "top_k": 3})`. It gives milliseconds."""

    def time_ms(*, grid: Any, warmup: bool = False, **named: Any) -> float:
        scratch = Scratch()
        try:
            compiled, bound, taken = _compile(kernel, gpu, (), named)
        except (CompilationError, PTXASError):
            return math.inf
        try:
            # The cubin is the very code that would run.
            cubin = scratch.write("kernel.cubin", compiled.asm["cubin"])
            time_us = _launch_of(cubin, compiled, gpu, grid(bound) if callable(grid) else grid, taken).predict().time_us
        except Error as error:
            warnings.warn(f"warpwise has no time for a configuration, so it is kept: {error}", stacklevel=2)
            return 0
        return math.inf if time_us is None else time_us / 1000

    return time_ms
