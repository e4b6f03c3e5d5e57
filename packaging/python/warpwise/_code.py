"""Turns Python's values into the library's options."""
import os
import shlex
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._library import Error

Value = str | int | float | os.PathLike[str] | Sequence[int]


@dataclass(frozen=True)
class Buffer:
    """A kernel's argument that points to so many bytes, of unknown contents."""

    nbytes: int


def value_text(value: object) -> str:
    """A tuple is a shape, as in 32x8."""
    if isinstance(value, tuple):
        return "x".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


def values_text(values: object) -> str:
    """Text is as on the command line: "24:255" or "0.5x,2x"."""
    if isinstance(values, range) and values and values.step > 0:
        return f"{values.start}:{values[-1]}:{values.step}"
    if isinstance(values, Iterable) and not isinstance(values, str):
        return ",".join(map(value_text, values))
    return value_text(values)


def options_of(named: Mapping[str, object]) -> list[str]:
    return [f"{name}={value_text(value)}" for name, value in named.items() if value is not None]


def conditions_of(where: str | Iterable[str]) -> list[str]:
    return [f"where={condition}" for condition in ([where] if isinstance(where, str) else where)]


class Scratch:
    """Holds the files that options name, for as long as it lives."""

    def __init__(self) -> None:
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def write(self, name: str, contents: bytes) -> Path:
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="warpwise-")
        path = Path(self._folder.name, name)
        path.write_bytes(contents)
        return path

    def __del__(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def source(self, source: str | os.PathLike[str]) -> Path:
        """A path, or CUDA C++ or PTX as text."""
        if isinstance(source, str) and "{" in source and not os.path.exists(source):
            return self.write("kernel.ptx" if "\n.target " in source else "kernel.cu", source.encode())
        return Path(source)

    def argument(self, place: int, value: Any) -> str:
        """Integer arrays keep their contents, since addresses and branches may depend on them."""
        if isinstance(value, str | bool) or type(value) in (int, float):
            return value_text(value)
        kind = getattr(getattr(value, "dtype", None), "kind", None)
        if kind in ("i", "u", "f", "b") and not hasattr(value, "__len__"):  # one of NumPy's scalars
            return f"{kind.replace('b', 'u')}{8 * value.nbytes}:{value_text(value.item())}"
        if kind in ("i", "u", "b") and hasattr(value, "__array_interface__") and value.nbytes:
            return f"file:{self.write(f'argument-{place}', value.tobytes(order='A'))}"
        if hasattr(value, "nbytes"):
            return f"buf:{value.nbytes}"
        raise Error(f"argument {place} is a {type(value).__name__}; give a number, an array or a warpwise.Buffer")

    def options(self, source: str | os.PathLike[str], args: Iterable[object], flags: Iterable[str]) -> list[str]:
        listed = args if isinstance(args, str) else ",".join(self.argument(*each) for each in enumerate(args))
        return [f"source={self.source(source)}", f"args={listed}", f"nvcc-flags={shlex.join(flags)}"]
