"""Compiling a function with numba."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


class ForgivingCache(FunctionCache):
    """numba's cache, except that a damaged file or a full disk only costs a compilation."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The stored machine code, or None. Unpickling a damaged file can raise anything."""
        try:
            # numba would first import its whole compiler, but machine code needs only its runtime.
            rtsys.initialize(context)
            return self._load_overload(signature, context)  # type: ignore[no-untyped-call]
        except Exception:
            # Saving reads the index too, so it has to be emptied.
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        """Store machine code, if that can be done."""
        with suppress(Exception):
            super().save_overload(signature, code)  # type: ignore[no-untyped-call]


def compiled(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """A function that is compiled on first use, and lets other threads run meanwhile.

    numba keeps the machine code beside the source, or else in the user's cache folder.
    """
    fast: Any = njit(function, nogil=True, error_model="numpy")
    # Where neither place can be written to, each process compiles for itself.
    with suppress(RuntimeError):
        # This is what `cache=True` does, which has no way to name another class.
        fast._cache = ForgivingCache(function)  # type: ignore[no-untyped-call]
    return cast(Callable[Arguments, Returned], fast)


def cache_folder(function: Any) -> Path | None:
    """Where a compiled function's machine code is kept, if anywhere."""
    path = function.stats.cache_path
    return Path(path) if path else None
