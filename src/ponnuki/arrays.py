"""The arrays that results go into. This is the one place that imports NumPy, which is optional."""

from __future__ import annotations

import sys

from ponnuki.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy import int16, uint8
    from numpy.typing import NDArray

_NATIVE_ORDER = "@=<" if sys.byteorder == "little" else "@=>!"


def _numpy() -> Any:
    try:
        return sys.modules.get("numpy") or __import__("numpy")
    except ImportError as error:
        raise ImportError("this call returns a NumPy array: run `pip install numpy`") from error


def empty_pairs(count: int) -> NDArray[int16]:
    """An int16 array of shape (count, 2), not yet filled."""
    numpy = _numpy()
    pairs: NDArray[int16] = numpy.empty((count, 2), numpy.int16)
    return pairs


def writable_pairs(out: Any, count: int) -> memoryview:
    """Check that the user's `out` is like empty_pairs(count), and return a view of it."""
    try:
        view = memoryview(out)
    except (TypeError, ValueError):
        raise TypeError(f"`out` must be an array of int16, not {type(out).__name__}") from None
    if view.readonly or view.format.lstrip(_NATIVE_ORDER) != "h":
        raise TypeError("`out` must be a writable array of int16")
    if view.shape != (count, 2):
        raise InputError(f"`out` must have shape {(count, 2)}, not {view.shape}")
    return view


def color_array(colors: bytearray, shape: tuple[int, ...]) -> NDArray[uint8]:
    """A writable uint8 array that takes over `colors`."""
    array: NDArray[uint8] = _numpy().frombuffer(colors, "B").reshape(shape)
    return array
