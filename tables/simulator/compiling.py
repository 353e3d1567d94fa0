"""Compiling a function with numba."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from numba import njit

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def compiled(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """A function that is compiled on first use, and lets other threads run meanwhile.

    numba keeps the machine code beside the source, or else in the user's cache folder.
    """
    try:
        fast = njit(function, nogil=True, error_model="numpy", cache=True)
    except RuntimeError:
        # Neither place can be written to, so each process compiles for itself.
        fast = njit(function, nogil=True, error_model="numpy")
    return cast(Callable[Arguments, Returned], fast)
