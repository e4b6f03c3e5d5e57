"""The C library, through ctypes. Its calls release the interpreter's lock."""
import ctypes
import os
from collections.abc import Iterable
from ctypes import POINTER, c_bool, c_char_p, c_double, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any


class Error(Exception):
    """Bad input, or a failure; the message says which, and the remedy."""


class _Error(ctypes.Structure):
    _fields_ = [("message", ctypes.c_char * 4096)]


def _load() -> ctypes.CDLL:
    name = "libwarpwise.so.1"
    packed = Path(__file__).with_name(name)
    try:
        loaded = ctypes.CDLL(str(packed) if packed.exists() else name)
    except OSError as error:
        raise ImportError(f"{error}; warpwise needs the libraries that 'make deps' installs") from error
    words, error_out = POINTER(c_char_p), POINTER(_Error)
    signatures: dict[str, list[Any]] = {  # the result, and then the parameters
        "version": [c_char_p],
        "free": [None, c_void_p],
        "architecture": [c_void_p, c_char_p, error_out],
        "open": [c_void_p, c_char_p, words, error_out],
        "close": [None, c_void_p],
        "launch_count": [c_size_t, c_void_p],
        "launch_id": [c_char_p, c_void_p, c_size_t],
        "launch_kernel": [c_char_p, c_void_p, c_size_t],
        "warnings": [c_char_p, c_void_p],
        "predict": [c_void_p, c_void_p, c_size_t, words, error_out],
        "advise": [c_void_p, c_void_p, c_size_t, words, error_out],
        "batch_open": [c_void_p, c_void_p, c_size_t, words, words, error_out],
        "batch_close": [None, c_void_p],
        "batch_size": [c_uint64, c_void_p],
        "batch_sweep": [c_size_t, c_void_p, c_uint64, c_size_t, c_void_p],
        "batch_points": [c_bool, c_void_p, words, c_void_p, c_size_t, c_void_p, error_out],
        "batch_label": [c_void_p, c_void_p, c_size_t, c_double],
        "tune": [c_void_p, words, c_char_p, c_void_p, c_void_p, error_out],
    }
    for function, (result, *parameters) in signatures.items():
        bound = getattr(loaded, f"warpwise_{function}")
        bound.restype, bound.argtypes = result, parameters
    return loaded


library = _load()


def c_text(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise Error(f"{text!r} holds a NUL character")
    return encoded


def c_list(words: Iterable[str]) -> "ctypes.Array[c_char_p]":
    encoded = [c_text(word) for word in words]
    return (c_char_p * (len(encoded) + 1))(*encoded, None)


def call(function: str, *arguments: object) -> int:
    """A function that takes an error last, which is raised."""
    error = _Error()
    result: int | None = getattr(library, f"warpwise_{function}")(*arguments, ctypes.byref(error))
    if not result:
        raise Error(error.message.decode(errors="replace"))
    return result


def take_text(address: int) -> str:
    text = ctypes.string_at(address).decode(errors="replace")
    library.warpwise_free(address)
    return text


def architecture(gpu: str) -> str:
    return take_text(call("architecture", c_text(gpu)))
